// A centred formula is padded by the width of its number, for which a phone has no room.
if (window.MathJax && innerWidth < 600) MathJax.chtml = { displayAlign: "left" };
