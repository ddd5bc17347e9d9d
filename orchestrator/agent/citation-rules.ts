/** The fact check, as a model is told it. */
export const CITATION_RULES = `Code checks every number that you write:
- Put a fact's id right after each number, with its unit: "pH in run A fell by 12% [F12]". You may round.
- Cite only facts that you were shown. Work nothing out in your head: a new number needs a new fact.
- Name a run only beside facts about that run. Quote a note or an event word for word, and cite it.
- A measured fact is read from the files, a derived one is arithmetic on them, and a modeled one rests on an assumption. Prefer the stronger.`;
