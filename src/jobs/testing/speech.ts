// Speech, models and recognisers for tests.
import { readdirSync, readFileSync } from 'node:fs';
import { resolveSettings } from '../../core/settings.ts';
import { readAudio } from '../../formats/audio/index.ts';
import { diskFile } from '../../platform/node/disk-file.ts';
import { modelFiles } from '../../platform/node/model-folder.ts';
import { loadModel, loadRecogniser } from '../decode/load-recogniser.ts';

export const EXAMPLE = 'public/example';
export const DIGIT_LOOP =
  '#JSGF V1.0; grammar digits; public <s> = (zero|oh|one|two|three|four|five|six|seven|eight|nine)+;';

export const exampleGrammar = (name) => readFileSync(`${EXAMPLE}/grammars/${name}.gram`, 'utf8');
export const filesIn = (folder) => readdirSync(folder).map((name) => diskFile(`${folder}/${name}`));
export const defaultModel = () => loadModel(modelFiles().files);

export function specWith(text, settings = {}, lexicons = []) {
  const grammars = { active: [{ name: 'grammar', weight: 1 }], sources: [{ name: 'grammar', text }] };
  return { grammars, lexicons, settings: resolveSettings(settings) };
}

export async function recogniserFor(model, text, settings = {}) {
  return (await loadRecogniser(model, specWith(text, settings))).recogniser;
}

/** The example's first phone numbers that are said plainly, in a quiet place. */
export function quietPhoneNumbers(count) {
  const rows = readFileSync(`${EXAMPLE}/phone.csv`, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const plain = rows.filter(
    (row) => row[4] === 'quiet' && row[6] === 'yes' && row[5].split(' ').length === row[7].length,
  );
  return Promise.all(
    plain.slice(0, count).map(async ([id, audio, , , , transcription, , meaning]) => {
      const path = `${EXAMPLE}/${audio}`;
      return { id, path, transcription, meaning, clip: await readAudio(diskFile(path)) };
    }),
  );
}

export function pcmBytes(samples) {
  return Buffer.from(Int16Array.from(samples, Math.round).buffer);
}
