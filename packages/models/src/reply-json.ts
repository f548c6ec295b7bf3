import { isObject } from "@ideasmith/rubrics";

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const THINKING_BEGINS = /^\s*<(think|thinking|thought)>/i;
const THINKING_ENDS = /<\/(?:think|thinking|thought)>/i;

/** What follows the thinking, whose opening tag some servers leave out. A draft inside it is never the reply. */
function afterThinking(text: string): string {
  const end = THINKING_ENDS.exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return THINKING_BEGINS.test(text) ? "" : text;
}

/** The one object in a reply: bare, after thinking, in a fence, or with words around it. */
export function objectIn(text: string): unknown {
  const outermost = (part: string): string => part.slice(part.indexOf("{"), part.lastIndexOf("}") + 1);
  const reply = afterThinking(text);
  const fenced = reply.split("```").filter((_, index) => index % 2 === 1);
  const objects = fenced.map(outermost).map(jsonOrText).filter(isObject);
  return [jsonOrText(text), jsonOrText(outermost(reply)), objects.length === 1 && objects[0]].find(isObject);
}
