import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { formatDiagnostic, InputError } from '../core/diagnostic.ts';
import { tagWatchdog, Timeout } from '../core/semantics/watchdog.ts';
import { transcriptionWords } from '../core/transcription.ts';
import { decodeText } from '../formats/text.ts';
import { type LoadedLanguage, loadLanguage } from '../jobs/language/language.ts';
import { addGrammarOption, type GrammarOptions, loadGrammarSelection } from './inputs/grammar-options.ts';

interface Verdict {
  sentence: string;
  covered: boolean;
  meaning: string | null;
  grammar?: string;
  decoy?: true;
}

/** Sentences are parsed for this long under one watch, and then written. */
const BATCH_MILLISECONDS = 100;

function verdictOn(sentence: string, language: LoadedLanguage): Verdict {
  const found = language.interpret(transcriptionWords(sentence));
  if (found?.decoy) return { sentence, covered: false, meaning: null, grammar: found.grammar, decoy: true };
  return { sentence, covered: found !== null, meaning: found?.meaning ?? null, grammar: found?.grammar };
}

function asText({ sentence, covered, meaning, grammar, decoy }: Verdict): string {
  const fields = [covered ? 'covered' : decoy ? 'decoy' : 'not covered', sentence, meaning, grammar];
  return fields.flatMap((field) => field?.replace(/[\t\r\n]/g, ' ') ?? []).join('\t');
}

async function linesOfInput(encoding: string | undefined): Promise<string[]> {
  const text = decodeText(await buffer(process.stdin), 'standard input', encoding);
  return text.split(/\r\n?|\n/).filter((line) => line.trim() !== '');
}

async function parse(given: string[], options: GrammarOptions & { json?: boolean }): Promise<void> {
  const language = await loadLanguage(await loadGrammarSelection(options));
  for (const warning of language.warnings) console.error(`warning: ${formatDiagnostic(warning)}`);
  const faults = language.checkTags();
  if (faults.length > 0) throw new InputError(faults);
  const sentences = given.length > 0 ? given : await linesOfInput(options.encoding);
  for (let done = 0; done < sentences.length;) {
    let output = '';
    const deadline = Date.now() + BATCH_MILLISECONDS;
    try {
      tagWatchdog.watch(() => {
        do {
          const verdict = verdictOn(sentences[done], language);
          if (!verdict.covered) process.exitCode = 1;
          output += `${options.json ? JSON.stringify(verdict) : asText(verdict)}\n`;
        } while (++done < sentences.length && Date.now() < deadline);
      });
    } catch (error) {
      if (!(error instanceof Timeout)) throw error;
      throw new InputError([
        language.stoppedTag() ?? { severity: 'error', message: `Parsing sentence ${done + 1} took too long.` },
      ]);
    } finally {
      process.stdout.write(output);
    }
  }
}

export function register(program: Command): void {
  addGrammarOption(program.command('parse'))
    .description('say whether a grammar covers each sentence, and what it means')
    .argument('[sentences...]', 'with none, the lines of standard input')
    .option('--json', 'print one line of JSON for each sentence')
    .option('--encoding <name>', 'the encoding of files that are not UTF-8, such as windows-1252')
    .action(parse);
}
