// Rhai and askworld's forms, for highlighting and indenting.

import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { tags } from "@lezer/highlight";
import "./language.css";

const code = [
  { regex: /\/\/.*/, token: "comment" },
  { regex: /\/\*/, token: "comment", push: "comment" },
  { regex: /(#+)".*?"\1|"(?:[^\\"]|\\.)*"?|'(?:[^\\']|\\.[^']*)'/, token: "string" },
  { regex: /`/, token: "string", push: "template" },
  { regex: /(fn)(\s+)([\p{L}\w.]+)/u, token: ["keyword", "", "def"] },
  { regex: /(?:class|requires|ensures|invariant|protocol)(?=\()/, token: "keyword" },
  {
    regex:
      /(?:as|break|catch|const|continue|do|else|export|fn|for|if|import|in|let|loop|private|return|super|switch|this|throw|try|until|while)\b/,
    token: "keyword",
  },
  { regex: /(?:true|false)\b|0[xob][\da-f_]+|\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?/, token: "number" },
  { regex: /\.?[\p{L}_][\p{L}\w]*/u },
];

export const rhai = StreamLanguage.define(
  simpleMode({
    start: [...code, { regex: /[{[(]/, indent: true }, { regex: /[}\])]/, dedent: true }],
    comment: [
      { regex: /\*\//, token: "comment", pop: true },
      { regex: /\/\*/, token: "comment", push: "comment" },
      { regex: /./, token: "comment" },
    ],
    template: [
      { regex: /`/, token: "string", pop: true },
      { regex: /\$\{/, token: "keyword", push: "blank" },
      { regex: /./, token: "string" },
    ],
    blank: [{ regex: /\}/, token: "keyword", pop: true }, { regex: /\{/, token: "keyword", push: "blank" }, ...code],
    languageData: {
      commentTokens: { line: "//" },
      indentOnInput: /^\s*[}\])]$/,
      closeBrackets: { brackets: ["(", "[", "{", '"', "`"] },
    },
  }),
);

export const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.definition(tags.variableName), class: "code-definition" },
]);
