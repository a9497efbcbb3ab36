// Predict: stops before a step that has a question, and judges the answer. Python wrote them all.
import { button, el, setText } from "./dom.js";

/** Normalise an answer, so that "(1, 2)" is "1,2" and a typed hyphen is a minus sign. */
function normalise(text) {
  const bare = text.replace(/[−–]/g, "-").replace(/^[+$]|[\s()"'“”]/g, "");
  return bare.replace(/^(-?)inf(inity)?$/i, "$1∞") || text.trim();
}

function isNumber(text) {
  return /^-?(∞|\d*[.,]?\d+(e[-+]?\d+)?)$/.test(normalise(text));
}

/**
 * Return the known answer that the text stands for, or else the text itself. Case counts only if
 * two known answers differ in nothing else.
 */
function matchAnswer(text, { answer, notes, isNumeric, isLetters }) {
  const known = [answer, ...Object.keys(notes)];
  const same = (form) => known.find((other) => form(other) === form(text));
  const letters = (words) => [...normalise(words).replace(/[{},]/g, "")].sort().join("");
  if (isLetters) return same(letters) ?? same((words) => letters(words.toLowerCase())) ?? text;
  const byValue = () => same((words) => Number(normalise(words).replace(",", ".")));
  return same(normalise) ??
    (isNumeric ? byValue() : same((words) => normalise(words).toLowerCase())) ?? text;
}

/** Return the reply to a wrong answer, or with null to a request for the answer. */
function correction({ answer, choices, notes, otherwise }, given) {
  if (given === null) return `The answer is ${answer}.`;
  const usual = otherwise && `${given} ${otherwise}`;
  const note = Object.hasOwn(notes, given) ? notes[given] : usual;
  if (choices.length === 2) return `Not quite: the answer is ${answer}. ${note}`;
  return `The answer is ${answer}, not ${given}. ${note}`;
}

export class Quiz {
  constructor(player) {
    this.player = player;
    this.message = el("span", { class: "message", "aria-live": "polite" });
    this.inputs = el("span", { class: "group" });
    this.element = el("div", { class: "quiz" }, this.message, this.inputs);
    this.results = new Map(); // for the step of each question that is over, whether it was right
    this.asking = null;
  }

  load(timeline, questions, keepResults) {
    [this.timeline, this.questions, this.asking] = [timeline, questions, null];
    if (!keepResults) this.results.clear();
  }

  get isOn() {
    return this.player.settings.predict && this.questions.length > 0;
  }

  /** Return the first question that a move to this step would pass, or give away. */
  before(index) {
    if (!this.isOn) return undefined;
    return this.questions.find(({ step, shown }) => shown < index && !this.results.has(step));
  }

  /** Skip the questions about steps that have already been seen. */
  skipUpTo(index) {
    for (const { step, shown } of this.questions) {
      if (shown < index && !this.results.has(step)) this.results.set(step, null);
    }
  }

  ask(question) {
    this.asking = question;
    this.element.hidden = false;
    this.timeline.showQuestion(question);
    const place = this.questions.indexOf(question) + 1;
    const clickable = Object.keys(question.clicks).length > 0;
    const how = question.choices.length ? "" : clickable ? " Click it, or type." : "";
    this.say(`Question ${place} of ${this.questions.length}.${how}`, "");
    const choices = question.choices.map((text) => button(text, () => this.answer(text), text));
    const skip = button("Show the answer", () => this.answer(null), "Show me");
    this.offer(...(choices.length ? choices : this.answerBox()), skip);
  }

  answerBox() {
    this.box = el("input", { type: "text", "aria-label": "Your answer", autocomplete: "off" });
    return [this.box, button("Check", () => this.submit(), "Check")];
  }

  submit() {
    const text = this.box.value.trim();
    const nodes = Object.values(this.asking.clicks);
    const isUnknown = nodes.length && !nodes.includes(matchAnswer(text, this.asking));
    if (this.asking.isNumeric && !isNumber(text)) this.say("Type a number.", "");
    else if (text && isUnknown && !this.asking.otherwise) {
      this.say(`There is no node ${text}. Click a node, or type the name of one.`, "");
    } else if (text) this.answer(text);
  }

  /** Take a click on this key as an answer, and return whether the quiz has used the click. */
  clicked(key) {
    const text = this.asking?.clicks[key];
    if (text !== undefined) this.answer(text);
    return Boolean(this.asking) || text !== undefined; // a link would leave the question
  }

  /** Handle a key, and return whether it meant something here. A first letter picks a choice. */
  press(key, focused) {
    if (!this.asking) return false;
    const picked = this.asking.choices.filter((text) => text[0].toLowerCase() === key);
    if (key === "Enter" && focused === this.box) this.submit();
    else if (picked.length === 1) this.answer(picked[0]);
    else return false;
    if (!this.asking) this.inputs.firstChild.focus({ preventScroll: true });
    return true;
  }

  /**
   * Judge an answer, or with null reveal it. When a clicker reveals it to a room, it is not scored.
   */
  answer(text, isScored = true) {
    const question = this.asking;
    const given = text === null ? null : matchAnswer(text, question);
    const isRight = given === question.answer;
    this.results.set(question.step, isScored ? isRight : null);
    this.player.seek(question.step);
    const words = isRight ? `Right: ${given}.` : correction(question, given);
    this.say(`${words} ${question.why}`.trim(), isRight ? "right" : isScored ? "wrong" : "");
  }

  /** Show the score so far, between questions. */
  showScore(index) {
    this.asking = null;
    const marks = [...this.results.values()].filter((mark) => mark !== null);
    const score = `${marks.filter(Boolean).length} of ${marks.length} right`;
    const isOver = this.results.size === this.questions.length;
    const onward = isOver
      ? "See the score"
      : this.results.size
      ? "Next question"
      : "First question";
    const isAtEnd = index === this.player.last;
    this.element.hidden = !this.isOn;
    if (!this.isOn) return;
    if (isAtEnd && marks.length) this.say(`Your score: ${score}.`, "score");
    else if (marks.length) this.say(`So far, ${score}.`, "");
    else if (this.results.size) this.say("The player stops before key steps, and asks.", "");
    else {this.say(
        "No question has been asked yet. The player stops before key steps, and asks you to predict.",
        "",
      );}
    const [text, action] = isAtEnd
      ? ["Start again", () => this.restart()]
      : [onward, () => this.player.seek(this.player.last)];
    this.offer(button(text, action, text));
  }

  restart() {
    this.results.clear();
    this.player.seek(0);
  }

  say(text, mood) {
    setText(this.message, text);
    this.element.dataset.mood = mood;
  }

  /** Show these inputs, and keep the keyboard in the player if it was there. */
  offer(...inputs) {
    const focused = this.element.getRootNode().activeElement;
    const hadFocus = this.inputs.contains(focused);
    const takesFocus = hadFocus || (focused && inputs[0] === this.box);
    this.inputs.replaceChildren(...inputs);
    const isChoice = this.asking?.choices.length > 0; // so that a second Enter picks nothing
    if (takesFocus) (isChoice ? this.player.root : inputs[0]).focus({ preventScroll: true });
  }
}
