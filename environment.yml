# conda env create -f environment.yml && conda activate minimax-viz && minimax-viz lab notebooks
name: minimax-viz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - pip:
      - --editable .[test]
