import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { checkModelOut, writeModelOut } from './model-out.ts';

const NAMES = ['mdef', 'dict.txt', 'means', 'variances', 'fitted-on.json'];
const modelOf = (text: string) => new Map(NAMES.map((name) => [name, new Blob([text])]));

let [root, out] = ['', ''];
const contents = () => NAMES.map((name) => readFileSync(join(out, name), 'utf8'));

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), 'tunebench-'));
  out = join(root, 'model');
  mkdirSync(out);
  await writeModelOut(out, modelOf('old'));
});
afterEach(() => rmSync(root, { recursive: true }));

test('a model written before is replaced, and nothing else is left', async () => {
  checkModelOut(out, [undefined]);
  await writeModelOut(out, modelOf('new'));
  expect(contents()).toEqual(NAMES.map(() => 'new'));
  expect(readdirSync(out)).toHaveLength(NAMES.length);
});

test('a write that fails leaves the earlier model whole', async () => {
  mkdirSync(join(out, '.variances.partial'));
  await expect(writeModelOut(out, modelOf('new'))).rejects.toThrow();
  expect(contents()).toEqual(NAMES.map(() => 'old'));
});

test('a swap that stops halfway leaves no model, and may be tried again', async () => {
  rmSync(join(out, 'variances'));
  mkdirSync(join(out, 'variances'));
  await expect(writeModelOut(out, modelOf('new'))).rejects.toThrow();
  expect(readdirSync(out)).not.toContain('mdef');
  expect(() => checkModelOut(out, [])).not.toThrow();
});

test('the base model under another name, and a dictionary that is an input, are not replaced', () => {
  symlinkSync(out, join(root, 'current'), 'junction');
  expect(() => checkModelOut(out, [join(root, 'current')])).toThrow('one of the inputs');
  expect(() => checkModelOut(out, [join(out, 'dict.txt')])).toThrow('one of the inputs');
});

test('a file, and a folder with the record of something else, are refused', () => {
  expect(() => checkModelOut(join(out, 'means'), [])).toThrow('This is a file');
  writeFileSync(join(out, 'settings.json'), '{}');
  expect(() => checkModelOut(out, [])).toThrow('holds other files');
});
