// Making the page's elements.

export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

export function tool(text, title, onclick) {
  return element("button", { className: "wx-tool", title, onclick }, text);
}

export function toolbar(tools) {
  return element("div", { className: "wx-tools" }, ...tools);
}

// Where a pointer event is, in pixels from an element's top left.
export function placeWithin(node, event) {
  const box = node.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}
