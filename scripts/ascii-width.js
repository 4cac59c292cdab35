// Stands in for string-width in the bundle. Help text is ASCII, and the real one loads Unicode tables on every start.
export default (text) => text.length;
