import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { BeamPoint } from '../../core/explain/beam-sweep.ts';
import { useSelectedContext } from '../../state/project/store.ts';
import { FigureCell } from '../analysis/Figure.tsx';
import { FigureTable } from '../analysis/FigureTable.tsx';
import { IconButton } from '../components/index.ts';
import { formatCount, formatPercent } from '../format.ts';
import styles from './beam.module.css';
import { beamListing } from './listings.ts';

interface BeamTableProps {
  points: BeamPoint[];
  ownBeam: number;
  safeBeam?: number;
  onDecode(beam: number): void;
}

export function BeamTable({ points, ownBeam, safeBeam = Infinity, onDecode }: BeamTableProps): ReactElement {
  const { ids } = useSelectedContext()!.set;
  return (
    <FigureTable texts={['Beam']} numbers={['Accuracy', 'Search errors', 'Lost', 'Work', 'Run']}>
      {points.map(({ beam, accuracy, searchErrors, lost, work }) => (
        <tr key={beam} className={styles.point} data-safe={beam >= safeBeam}>
          <th scope="row">
            {beam} {beam === ownBeam && <span className="muted small">this run</span>}
          </th>
          <td className="number">{formatPercent(accuracy)}</td>
          <FigureCell {...beamListing(`Search errors at beam ${beam}`, searchErrors, ids)} />
          <FigureCell {...beamListing(`Lost at beam ${beam}`, lost, ids)} />
          <td className="number">{formatCount(Math.round(work))}</td>
          <td className="number">
            <IconButton label={`New run with beam ${beam}`} icon={<Plus />} onClick={() => onDecode(beam)} />
          </td>
        </tr>
      ))}
    </FigureTable>
  );
}
