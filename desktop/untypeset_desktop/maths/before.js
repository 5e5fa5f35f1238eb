// As it loads, MathJax looks for these parts of a browser. They do nothing.
var window = globalThis;
var navigator = { platform: "", appName: "", userAgent: "" };
var document = { getElementsByTagName: () => [], getElementById: () => null, addEventListener() {} };
