/** The commands and environments of LaTeX that its reader knows. */
const names = (list: string) => new Set(list.split(/\s+/));

/** Nothing inside them is prose. */
export const HIDDEN_ENVIRONMENTS =
  names(`verbatim Verbatim lstlisting minted alltt comment filecontents
  tikzpicture picture algorithmic thebibliography`);
/** They stand inside a sentence, which goes on after them. */
export const MATHS_ENVIRONMENTS = names(`equation align alignat flalign gather multline eqnarray
  displaymath math`);
/** How many braced arguments follow `\begin{name}`. */
export const ENVIRONMENT_ARGUMENTS = new Map(
  Object.entries({
    tabular: 1,
    tabularx: 2,
    longtable: 1,
    minipage: 1,
    multicols: 1,
    wrapfigure: 2,
    subfigure: 1,
  }),
);
/** They read as a name, arguments and all. */
export const OPAQUE =
  names(`ref eqref pageref autoref cref Cref nameref citet Citet textcite Textcite
  citeauthor url path texttt gls Gls ac si SI num ensuremath vref Vref vpageref Autoref
  cpageref Cpageref labelcref subref Nameref Citeauthor citetitle fullcite glspl Glspl acs acl acf
  acp nolinkurl`);
/** How many leading braced arguments are no prose. */
export const HIDDEN_ARGUMENTS = new Map<string, number>([
  ...[
    ...names(`cite citep citealp citealt citeyear parencite autocite footcite nocite label index
      input include includegraphics usepackage documentclass bibliography bibliographystyle
      addbibresource hspace vspace href textcolor color colorbox pagestyle thispagestyle
      selectlanguage foreignlanguage foreignquote hyphenquote graphicspath hypersetup cline bibitem parbox Cite Citep Citealp
      Citealt citeyearpar Parencite Autocite smartcite supercite footfullcite subfile includeonly
      includepdf includesvg lstinputlisting verbatiminput hyperlink hypertarget`),
  ].map((name) => [name, 1] as const),
  ...[
    ...names(`newcommand renewcommand providecommand DeclareMathOperator setlength addtolength
      setcounter multicolumn multirow rule newtheorem resizebox import subimport inputminted`),
  ].map((name) => [name, 2] as const),
  ...["newenvironment", "renewenvironment", "definecolor"].map((name) => [name, 3] as const),
]);
/** From the highest level down. */
export const SECTIONS = ["part", "chapter", "section", "subsection", "subsubsection"];
/** Their argument is a paragraph of its own. */
export const HEADINGS =
  names(`part chapter section subsection subsubsection paragraph subparagraph title
  author date caption footnote footnotetext thanks marginpar endnote sidenote frametitle opening closing`);
/** They are printed elsewhere, and the sentence that holds them goes on. */
export const NOTES = names("footnote footnotetext thanks marginpar caption endnote sidenote");
export const FLOATS = names("figure table wrapfigure wraptable sidewaysfigure sidewaystable");
/** They print quotation marks around their argument. */
export const QUOTING = names("enquote textquote say foreignquote hyphenquote");
/** Commands that print a quotation mark or a dash. */
export const PUNCTUATION = new Map(
  Object.entries({
    textquotedblleft: "“",
    textquotedblright: "”",
    glqq: "„",
    grqq: "“",
    og: "«",
    fg: "»",
    guillemotleft: "«",
    guillemotright: "»",
    textemdash: "—",
  }),
);
/** Commands without an argument that print a sign, a space or an abbreviation. */
export const SYMBOL =
  /^(?:text.*|.*(?:skip|space|break|line|quad|dots|fill|mark)|[SP]|eg|ie|cf|vs|etc|etal|wrt|today|euro|pounds|copyright|dag|ddag|slash|relax|protect)$/;
export const BREAKS = names(
  "par item maketitle newpage clearpage hline toprule midrule bottomrule",
);
export const LOGOS = names("LaTeX TeX BibTeX");

/** Whatever follows them in braces, after any hidden arguments, is printed as it stands. */
export const PROSE_COMMANDS = names(`emph textbf textit textsc textsl textsf textrm textup textmd
  textnormal underline uline sout hl enquote textquote blockquote mbox fbox makebox text centerline
  textsuperscript textsubscript MakeUppercase MakeLowercase lettrine epigraph href hyperref hyperlink
  hypertarget textcolor color colorbox foreignlanguage parbox multicolumn multirow resizebox noindent
  indent centering em it bf sc itshape bfseries scshape tiny scriptsize footnotesize small normalsize
  large Large LARGE huge Huge ldots dots`);
export const PROSE_ENVIRONMENTS = names(`document abstract quote quotation displayquote verse center
  flushleft flushright itemize enumerate description figure table titlepage letter frame block
  columns column appendix appendices acknowledgments theorem lemma corollary proposition definition
  example remark proof small footnotesize sloppypar spacing singlespace doublespace`);
