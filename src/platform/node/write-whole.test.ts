import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { writeWhole } from './write-whole.ts';

const scratch = fs.mkdtempSync(join(tmpdir(), 'tunebench-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

it('makes the folder, and leaves only the file in it', () => {
  writeWhole(join(scratch, 'new/report.html'), 'whole');
  expect(fs.readdirSync(join(scratch, 'new'))).toEqual(['report.html']);
});

it('replaces a file at one stroke, through its link, and keeps it private', () => {
  const [file, link] = ['private.html', 'link.html'].map((name) => join(scratch, name));
  fs.writeFileSync(file, 'old', { mode: 0o600 });
  fs.symlinkSync(file, link);
  const reader = fs.openSync(file, 'r');
  writeWhole(link, 'new');
  expect([fs.readFileSync(reader, 'utf8'), fs.readFileSync(file, 'utf8')]).toEqual(['old', 'new']);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  fs.closeSync(reader);
});
