import { expect, it } from 'vitest';
import { declaredAsUtf8 } from './declared-encoding.ts';

it.each([
  ['#ABNF 1.0 ISO-8859-1; $a = café;', '#ABNF 1.0 UTF-8; $a = café;'],
  ['#ABNF 1.0 ISO-8859-1; $a = tea;', '#ABNF 1.0 ISO-8859-1; $a = tea;'],
  ['#JSGF V1.0 ISO8859-5 ru; <a> = да;', '#JSGF V1.0 UTF-8 ru; <a> = да;'],
  ["<?xml version='1.0' encoding='UTF-16'?>", "<?xml version='1.0' encoding='UTF-8'?>"],
  ['#ABNF 1.0; language fr;', '#ABNF 1.0; language fr;'],
  ['#ABNF 1.0 utf-8;', '#ABNF 1.0 utf-8;'],
])('saves %s as %s', (text, saved) => expect(declaredAsUtf8(text)).toBe(saved));
