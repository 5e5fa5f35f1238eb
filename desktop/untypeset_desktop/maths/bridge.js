// Runs after MathJax. Its own adaptor needs a browser, so this one builds a plain tree and writes SVG that Qt can draw.
const { core, input, output, handlers } = MathJax._;

// Left out on purpose: `require`, `autoload` and `html`, which load files and make links, and `newcommand`, by which
// one formula would change the next.
const PACKAGES = ["base", "ams", "amscd", "boldsymbol", "cancel", "cases", "centernot", "color", "configmacros",
  "extpfeil", "gensymb", "mathtools", "textcomp", "textmacros", "unicode", "upgreek"];
const MACROS = {
  bm: ["\\boldsymbol{#1}", 1], mathbbm: ["\\mathbb{#1}", 1], mathds: ["\\mathbb{#1}", 1], textsc: ["\\text{#1}", 1],
  llbracket: "\\mathopen{[\\![}", rrbracket: "\\mathclose{]\\!]}", oiint: "\\mathop{\\unicode{x222F}}",
  oiiint: "\\mathop{\\unicode{x2230}}", argmin: "\\operatorname*{arg\\,min}", argmax: "\\operatorname*{arg\\,max}",
  dag: "\\dagger", ddag: "\\ddagger", P: "\\unicode{xB6}", pounds: "\\unicode{xA3}",
};
// MathJax draws the middle of a tall bracket half as long again and clips it, which Qt cannot: so it is shrunk to fit.
const UNCLIPPED = 0.68;
// An arrow's shaft is a minus or an equals sign, whose ink is narrower than its box.
const SHAFTS = new Set(["2212", "3D"]);
const UNCLIPPED_SHAFT = 0.88;
const RULE_WIDTH = 60;

const element = (kind) => ({ kind, attributes: {}, styles: {}, children: [], parent: null });

class Tree extends core.DOMAdaptor.AbstractDOMAdaptor {
  create(kind) { return element(kind); }
  text(value) { return { ...element("#text"), value }; }
  kind(node) { return node.kind; }
  body(page) { return page; }
  parent(node) { return node.parent; }
  childNodes(node) { return [...node.children]; }
  childNode(node, index) { return node.children[index]; }
  firstChild(node) { return node.children[0]; }
  lastChild(node) { return node.children.at(-1); }
  append(node, child) { this.remove(child).parent = node; node.children.push(child); return child; }
  insert(child, before) {
    this.remove(child).parent = before.parent;
    before.parent.children.splice(before.parent.children.indexOf(before), 0, child);
  }
  remove(child) {
    child.parent?.children.splice(child.parent.children.indexOf(child), 1);
    child.parent = null;
    return child;
  }
  setAttribute(node, name, value) { node.attributes[name] = String(value); }
  getAttribute(node, name) { return node.attributes[name]; }
  removeAttribute(node, name) { delete node.attributes[name]; }
  setStyle(node, name, value) { node.styles[name] = value; }
  getStyle(node, name) { return node.styles[name]; }
  clone(node) { return { ...node, attributes: { ...node.attributes }, parent: null }; }
  addClass() {}
  // Asked only of text that is not in MathJax's fonts. Han characters are square.
  nodeSize(node) {
    const text = (n) => n.value ?? n.children.map(text).join("");
    return [[...text(node)].reduce((sum, char) => sum + (char >= "\u2e80" ? 1 : 0.6), 0), 0];
  }
}

const DRAWN = new Set(["d", "transform", "x", "y", "x1", "x2", "y1", "y2", "width", "height", "points", "rx", "ry",
  "cx", "cy", "fill", "stroke", "stroke-width", "font-size", "font-style", "font-weight"]);
const escaped = (text) => text.replace(/[<>&"]/g, (char) => `&#${char.charCodeAt(0)};`);

function written(node) {
  if (node.kind === "#text") return escaped(node.value);
  const inside = node.children.map(written).join("");
  if (node.kind === "svg") return node.attributes.viewBox ? `<g transform="${fitted(node)}">${inside}</g>` : inside;
  if (!/^(g|path|rect|line|text|polygon|ellipse)$/.test(node.kind) || node.attributes.d === "") return "";
  const attributes = { ...node.attributes };
  if ("data-line" in attributes || "data-frame" in attributes) {
    Object.assign(attributes, { "stroke-width": `${RULE_WIDTH}`, fill: "none" });
  }
  const kept = Object.entries(attributes).filter(([name]) => DRAWN.has(name));
  return `<${node.kind}${kept.map(([name, value]) => ` ${name}="${escaped(value)}"`).join("")}>${inside}</${node.kind}>`;
}

function fitted({ attributes, children }) {
  const [left, top, width, height] = attributes.viewBox.split(" ").map(Number);
  const glyph = children[0]?.attributes ?? {};
  const share = SHAFTS.has(glyph["data-c"]) ? UNCLIPPED_SHAFT : UNCLIPPED;
  const scale = /scale\(1,/.test(glyph.transform) ? `1,${share}` : `${share},1`;
  const [x, y] = [Number(attributes.x ?? 0) + width / 2, Number(attributes.y ?? 0) + height / 2];
  return `translate(${x},${y}) scale(${scale}) translate(${-left - width / 2},${-top - height / 2})`;
}

const tex = new input.tex_ts.TeX({ packages: PACKAGES, macros: MACROS, formatError: (_, error) => { throw error; } });
const page = new handlers.html.HTMLDocument.HTMLDocument(element("body"), new Tree(), {
  InputJax: tex, OutputJax: new output.svg_ts.SVG({ fontCache: "none" }),
});

function answer(work) {
  try {
    tex.reset();
    return JSON.stringify(work());
  } catch (error) {
    return JSON.stringify({ error: error.message || "It cannot be typeset" });
  }
}

function toSvg(latex, display) {
  return answer(() => {
    const [svg] = page.convert(latex, { display }).children;
    const box = svg.attributes.viewBox ?? svg.attributes["data-mjx-viewBox"];
    if (!box) throw new Error("The preview cannot lay this out");
    return { box: box.split(" ").map(Number), body: svg.children.map(written).join("") };
  });
}

function toMathml(latex, display) {
  return answer(() => {
    const tree = page.convert(latex, { display, end: core.MathItem.STATE.CONVERT });
    return { mathml: new core.MmlTree.SerializedMmlVisitor.SerializedMmlVisitor().visitTree(tree) };
  });
}
