import { toAscii } from './values/numbers.ts';

const PREFIXED = String.raw`[pnuµμmcdhkKMG]?(?:m|g|s|[lL]|mol|M|Pa|bar|V|A|W|Wh|J|N|Nm|Hz|S|B|iB|bps|[oO]hm|Ω|Osm|U)`;
const NAMED = String.raw`%|‰|°[CFK]?|℃|deg ?[CF]?|[CFK]|h|hrs?|hours?|mins?|minutes?|secs?|seconds?|d|days?|rpm|RPM|psi[ag]?|barg|atm|mmHg|pp[mbt]|vvm|s?lpm|sccm|t|lbs?|ft|in|mi|gal|bytes?|[KMG]i|cells|counts?|microns?|percent|cores?|req|ops|io|rad|dB|AU|OD|NTU|CFU|USD|EUR`;
const TERM = String.raw`(?:${PREFIXED}|${NAMED})(?:\^?-?\d|[²³]|⁻¹)?`;
const KNOWN_UNIT = new RegExp(`^(?:1/)?${TERM}(?: ?[/·*. ] ?${TERM})*$`, 'u');
const BRACKETED = /^(?<name>.*?) ?(?:\((?<round>[^()]+)\)|\[(?<square>[^[\]]+)\])$/;
/** Without brackets, a lone letter is too often part of the name: "Feed A", "probe_m". */
const TRAILING = /^(?<name>.+?)(?:,? in |,? |_)(?<unit>[^\s_]{2,}|%)$/;
const TIME_SUFFIX = /^(?<name>.*(?:time|age|elapsed|duration)|t)[ _](?<unit>[shd])$/i;
const AFTER_SLASH = /^(?<name>[^/]{2,}?|t) ?\/ ?(?<unit>.+)$/;

/** Parts a header into its name and its unit: `temp (°C)`, `Flow [L/h]`, `time/s`, `latency_ms`. */
export function splitUnit(header: string): { name: string; unit: string | null } {
  const text = toAscii(header).trim();
  const { name = text, round, square } = BRACKETED.exec(text)?.groups ?? {};
  const enclosed = (square ?? round)?.trim();
  // Loggers add details, as in `Temp, °C (S/N: 2041)`, which differ from one logger to the next.
  if (enclosed?.includes(': ') && name !== '') return splitUnit(name);
  if (enclosed !== undefined) {
    const isUnit = square === undefined ? couldBeUnit(enclosed) : !/^\d+$/.test(enclosed);
    return isUnit && name !== '' ? { name, unit: enclosed } : { name: text, unit: null };
  }
  for (const pattern of [TIME_SUFFIX, TRAILING, AFTER_SLASH]) {
    const parts = pattern.exec(text)?.groups;
    if (parts?.name && parts.unit && isBareUnit(parts.unit) && !isAlsoWord(parts.unit, parts.name))
      return { name: parts.name, unit: parts.unit };
  }
  return { name: text, unit: null };
}

/** The unit that a cell in a row of units gives, or null if it holds something else. */
export function unitInCell(text: string): string | null {
  const { name, round, square } = BRACKETED.exec(text)?.groups ?? {};
  if (name === '') return square ?? round ?? null;
  return isBareUnit(text) ? text : null;
}

export function isBareUnit(text: string): boolean {
  return KNOWN_UNIT.test(text);
}

/** "pH min", "flow in" and "Viable cells" end in words of their names; "time min" does not. */
function isAlsoWord(unit: string, name: string): boolean {
  if (/^(?:mins?|days?|hours?)$/.test(unit)) return !/time|age|elapsed|duration|^t$/i.test(name);
  return /^(?:in|cells|counts?|req|ops|OD|cores?|[a-zA-Z]\d)$/.test(unit);
}

/** Brackets also hold numbers and remarks, as in `XMEAS(1)` and `pH (offline)`. */
function couldBeUnit(text: string): boolean {
  const [firstWord = ''] = text.split(' ');
  if (isBareUnit(firstWord) || /[/%°^µμ\p{Sc}]|^-$/u.test(text)) return true;
  const isAbbreviation = /^[a-z]{2,6}$/i.test(text) && !/[aeiouy]/.test(text);
  return isAbbreviation && !/^(?:sp|pv|cv|sd|std)$/i.test(text);
}
