// CodeMirror for Python, in the manual's own colors. tools/playground.py bundles it.
import {defaultKeymap, history, historyKeymap, indentWithTab} from "@codemirror/commands";
import {python} from "@codemirror/lang-python";
import {HighlightStyle, bracketMatching, indentUnit, syntaxHighlighting} from "@codemirror/language";
import {EditorView, keymap, lineNumbers} from "@codemirror/view";
import {tags} from "@lezer/highlight";

const colored = (tag, name) => ({tag, color: `var(--md-code-hl-${name}-color)`});
const colors = HighlightStyle.define([
  colored(tags.keyword, "keyword"),
  colored(tags.string, "string"),
  colored(tags.comment, "comment"),
  colored([tags.number, tags.bool, tags.null], "number"),
  colored([tags.definition(tags.className), tags.function(tags.definition(tags.variableName))], "function"),
]);

export function editorIn(parent, onChange) {
  const view = new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      history(),
      bracketMatching(),
      python(),
      indentUnit.of("    "),
      syntaxHighlighting(colors),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({"aria-label": "Your code", tabindex: "0"}),
      EditorView.updateListener.of(({docChanged, state}) => docChanged && onChange(String(state.doc))),
    ],
  });
  return {
    get code() {
      return String(view.state.doc);
    },
    set code(insert) {
      view.dispatch({changes: {from: 0, to: view.state.doc.length, insert}});
    },
  };
}
