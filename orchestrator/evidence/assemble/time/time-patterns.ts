// Parts of the patterns that find times in a sentence.

export const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
export const UNIT = String.raw`(?:hours?|hrs?|h|minutes?|mins?|seconds?|secs?|s|ms|days?|d)(?![\p{L}\d/])`;
export const COUNTED = String.raw`(?:hour|minute|second|day|row)s?`;
export const ABOUT = '(?:(?:about|around|roughly) |~|t ?= ?)?';
export const TO = `(?: (?:to|and|until|till|through) | ?[-–—] ?)${ABOUT}`;
export const START = String.raw`(?<![\p{L}\d.,:-]|\b(?:for|took|lasted|every) ${ABOUT})`;
