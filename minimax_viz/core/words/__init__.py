"""What is said about a search: names, sentences, reasons and the code listing."""
