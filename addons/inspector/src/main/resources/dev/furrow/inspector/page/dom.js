// Elements are built from nodes and never from markup, so a world's text stays text.

export const $ = (id) => document.getElementById(id);

export const h = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, { style, ...attributes }, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  for (const [name, value] of Object.entries(style ?? {})) element.style.setProperty(name, value);
  element.append(...present(children));
  return element;
}

/** Gives an element these children, keeping those it has, and so focus, selection and scroll. */
export function show(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const old = [...parent.childNodes];
  wanted.forEach((node, i) => {
    if (!old[i]) parent.append(node);
    else if (old[i].nodeName !== node.nodeName) old[i].replaceWith(node);
    else update(old[i], node);
  });
  old.slice(wanted.length).forEach((node) => node.remove());
}

function update(old, node) {
  if (old instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  // The reader opens and closes a part, until another takes its place.
  const keepsOpen = old.dataset.key === node.dataset.key;
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (value === old.getAttribute(name) || (name === 'open' && keepsOpen)) continue;
    if (name === 'style') old.style.cssText = node.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  show(old, [...node.childNodes]);
}

export const theme = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

export const onThemeChange = (action) =>
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', action);

export const chips = (labels) => labels.map((label) => h('span', { class: 'chip' }, label));

export const bar = (share) => h('span', { class: 'bar', style: { '--share': `${100 * share}%` } });
