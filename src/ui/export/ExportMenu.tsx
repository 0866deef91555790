import { type ReactElement, useState } from 'react';
import type { ExportKind } from '../../formats/export/index.ts';
import { exportReport, exportText } from '../../state/analysis/export-actions.ts';
import { useSelectedContext, useSelectedRun } from '../../state/project/store.ts';
import { Dialog, Menu, Notice } from '../components/index.ts';
import { saveFile } from '../save-file.ts';
import { pngOfSvg } from './png.ts';
import { ReportDialog } from './ReportDialog.tsx';

interface Download {
  label: string;
  format: string;
  /** How the file's name ends. */
  suffix: string;
  content: () => Promise<string | Blob>;
}

function text(label: string, format: string, suffix: string, kind: ExportKind): Download {
  return { label, format, suffix, content: () => exportText(kind) };
}

function chart(label: string, kind: ExportKind): Download[] {
  return [
    text(label, 'SVG', `${kind}.svg`, kind),
    { label, format: 'PNG', suffix: `${kind}.png`, content: () => exportText(kind).then(pngOfSvg) },
  ];
}

const DOWNLOADS: Download[][] = [
  [
    text('Thresholds', 'JSON', 'thresholds.json', 'json'),
    text('Thresholds', 'VoiceXML', 'thresholds.vxml', 'voicexml'),
    text('Thresholds', 'MRCP', 'thresholds-mrcp.txt', 'mrcp'),
  ],
  [
    text('Counters', 'CSV', 'counters.csv', 'counters'),
    text('Utterances, with their words', 'CSV', 'utterances.csv', 'utterances'),
  ],
  [...chart('Curves', 'curves'), ...chart('Histogram', 'histogram')],
];

export function ExportMenu(): ReactElement {
  const [context, run] = [useSelectedContext(), useSelectedRun()];
  const [asksReport, setAsksReport] = useState(false);
  const [isWriting, setWriting] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);

  async function save({ suffix, content }: Pick<Download, 'suffix' | 'content'>): Promise<void> {
    setWriting(true);
    try {
      saveFile(`${context?.name}-${suffix}`, await content());
    } catch (error) {
      setFailure((error as Error).message);
    }
    setWriting(false);
  }

  const disabled = !run || isWriting;
  const itemOf = (download: Download) => ({
    label: download.label,
    hint: download.format,
    disabled,
    onSelect: () => save(download),
  });
  const items = [
    { label: 'Report…', hint: 'HTML', disabled, onSelect: () => setAsksReport(true) },
    ...DOWNLOADS.flatMap((group) => ['separator' as const, ...group.map(itemOf)]),
  ];
  return (
    <>
      <Menu label={isWriting ? 'Exporting…' : 'Export'} items={items} />
      {asksReport && (
        <ReportDialog
          onClose={() => setAsksReport(false)}
          onSave={(disclosure) => save({ suffix: 'report.html', content: () => exportReport(disclosure) })}
        />
      )}
      {failure && (
        <Dialog title="Nothing was exported" onClose={() => setFailure(null)}>
          <Notice tone="error">{failure}</Notice>
        </Dialog>
      )}
    </>
  );
}
