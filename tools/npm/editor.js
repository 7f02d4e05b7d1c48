// CodeMirror for Python, in the manual's own colors. tools/playground.py bundles it.
import {defaultKeymap, history, historyKeymap, indentWithTab} from "@codemirror/commands";
import {python} from "@codemirror/lang-python";
import {HighlightStyle, bracketMatching, indentUnit, syntaxHighlighting} from "@codemirror/language";
import {EditorState} from "@codemirror/state";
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
  const extensions = [
    lineNumbers(),
    history(),
    bracketMatching(),
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(colors),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.contentAttributes.of({"aria-label": "Your code", tabindex: "0"}),
    EditorView.updateListener.of(({docChanged, state}) => docChanged && onChange(String(state.doc))),
  ];
  const view = new EditorView({parent});
  const states = new Map(); // For each name, the text with its own undo history.
  let shown = null;
  return {
    // Switch to a named text. If it was changed elsewhere, its history starts anew.
    show(name, doc) {
      states.set(shown, view.state);
      const earlier = states.get(name);
      const state = earlier && String(earlier.doc) === doc ? earlier : EditorState.create({doc, extensions});
      if (state !== view.state) view.setState(state);
      shown = name;
    },
    get code() {
      return String(view.state.doc);
    },
    set code(insert) {
      view.dispatch({changes: {from: 0, to: view.state.doc.length, insert}});
    },
  };
}
