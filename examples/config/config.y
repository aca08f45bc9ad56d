// A file is lines. A setting and a check can both start with "a, b, c",
// so no one token tells them apart: both are tried, and the longer match wins.
%import setting check
%contest setting check
%parse-param {settings Settings} {vars map[string]float64}

%%

file:
	line
|	file '\n' line

line:
	%empty
|	setting
|	check
|	error // skips to the end of the line
