// The playground's markup, which fills the element with the id "playground", and ways to reach it.

export {make} from "../examples/options.js";

export const MARKUP = `
<form data-part="form" novalidate>
  <div data-part="unfinished"></div>
  <label data-part="chooser">Game <select data-part="game"></select></label>
  <p data-part="about"></p>
  <div data-part="editing" hidden>
    <div data-part="editor"></div>
    <small>To leave the editor with the keyboard, press Escape and then Tab.</small>
    <small data-part="saving" role="status"></small>
  </div>
  <!-- The buttons come before the fields, so that they stay in place as fields come and go. -->
  <div class="buttons">
    <button class="primary" data-part="start">Start the game</button>
    <button type="button" data-part="back" hidden>Back to the game</button>
    <button type="button" data-part="restore" hidden>Restore the original code</button>
    <button type="button" data-part="open">Open a record</button>
    <input type="file" data-part="file" hidden>
  </div>
  <details data-part="who">
    <summary>Who plays</summary>
    <div data-part="count"></div>
    <div data-part="seats"></div>
  </details>
  <details data-part="options">
    <summary>Options</summary>
    <div data-part="fields"></div>
  </details>
</form>
<section data-part="table" aria-label="The game" hidden>
  <header>
    <h2 data-part="title"></h2>
    <button data-part="new">New game</button>
    <p data-part="aim"></p>
  </header>
  <div data-part="report" tabindex="-1"></div>
  <div data-part="picture"></div>
  <div data-part="others"></div>
  <aside aria-label="The game so far">
    <div role="log" aria-label="What has happened" tabindex="0"><ol data-part="events" reversed></ol></div>
    <button data-part="record">Download the record</button>
  </aside>
</section>
<pre data-part="printed" role="log" aria-label="What your code printed" tabindex="0" hidden></pre>
<div data-part="bar">
  <pre data-part="error" role="alert"></pre>
  <pre data-part="advice" role="status"></pre>
  <progress data-part="progress" aria-label="Progress" hidden></progress>
  <button class="primary" data-part="take" hidden></button>
  <p data-part="status" role="status"></p>
  <div class="buttons">
    <button class="primary" data-part="review" hidden>Review the game</button>
    <button class="primary" data-part="resume" hidden>Go on</button>
    <button data-part="stop" hidden>Stop</button>
    <button data-part="undo" hidden>Undo</button>
    <button data-part="hint" hidden>Hint</button>
  </div>
</div>`;

export const root = document.getElementById("playground");
export const part = (name) => root.querySelector(`[data-part=${name}]`);

// Much of the text comes from the reader or from a rule, so none of it may be set as HTML.
export function say(name, text) {
  if (part(name).textContent !== text) part(name).textContent = text;
}
