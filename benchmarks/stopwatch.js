// Times an input from its event to the end of the first frame drawn after `changed` holds.

export function time(trigger, root, changed) {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the picture never changed")), 20000);
    let start;
    addEventListener(trigger, (event) => (start ??= event.timeStamp), {
      capture: true,
      once: true,
    });
    const observer = new MutationObserver(() => {
      if (!changed()) return;
      observer.disconnect();
      requestAnimationFrame(() => {
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => resolve(performance.now() - start);
        afterPaint.port2.postMessage(0);
      });
    });
    observer.observe(root, { subtree: true, childList: true, attributes: true });
  });
}
