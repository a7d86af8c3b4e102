import './charts.css';
import { type PointerEvent, type ReactNode, useRef, useState } from 'react';
import type { Point } from '../table/geometry.js';
import { useSize } from '../table/use-size.js';
import { ticksAround, ticksWithin } from './ticks.js';

const MARGIN = { top: 10, right: 14, bottom: 24, left: 42 };
/** Each seat's line has its own dashes as well as its own colour. */
const DASHES = ['none', '8 5', '1 5', '12 5 1 5', '4 5', '16 6', '1 5 1 5 7 5', '1 9'];
const MOST_DOTS = 30;

export interface Series {
  readonly name: string;
  /** Shown in place of the name, which is then only read aloud. */
  readonly label?: ReactNode;
  /** Whose colour it has; without one, the accent. */
  readonly seat?: number;
  readonly bold?: boolean;
  /** From left to right. */
  readonly points: readonly Point[];
}

interface ChartProps {
  readonly label: string;
  readonly series: readonly Series[];
  readonly writeX: (x: number) => string;
  readonly writeY: (y: number) => string;
  /** Where to label the axis, given how many labels fit. By default, at whole numbers. */
  readonly ticksX?: (count: number) => number[];
  /** The least distance between two lines of the grid. */
  readonly finestY?: number;
  /** A value holds until the next, as a count does. */
  readonly stepped?: boolean;
  readonly small?: boolean;
}

const lineClass = ({ seat, bold }: Series): string =>
  `series ${seat === undefined ? '' : `seat-${seat}`} ${bold === false ? 'faint' : ''}`;
const dashesOf = ({ seat = 0 }: Series): string | undefined => DASHES[seat];
const valueAt = ({ points }: Series, x: number): Point | undefined => points.findLast((at) => at.x <= x);

function Stroke({ of }: { readonly of: Series }): ReactNode {
  return (
    <svg className={lineClass(of)} width={26} height={8} aria-hidden="true">
      <path d="M2 4H24" strokeDasharray={dashesOf(of)} />
    </svg>
  );
}

export function Legend({ series }: Pick<ChartProps, 'series'>): ReactNode {
  return (
    <ul className="legend">
      {series.map((line, index) => (
        <li key={index}>
          <Stroke of={line} />
          <span className="clipped">{line.label ?? line.name}</span>
        </li>
      ))}
    </ul>
  );
}

/** Where each line begins and ends, for those who cannot see them. */
function describe({ label, series, writeX, writeY }: ChartProps): string {
  const write = (at?: Point): string => (at ? `${writeY(at.y)} (${writeX(at.x)})` : 'nothing');
  const lines = series.map(
    ({ name, points }) => `${name}: from ${write(points[0])} to ${write(points.at(-1))}.`,
  );
  return `${label}. ${lines.join(' ')}`;
}

function Plot(props: ChartProps & { readonly width: number; readonly height: number }): ReactNode {
  const { series, writeX, writeY, ticksX, finestY, stepped, width, height } = props;
  const [pointed, setPointed] = useState<number | null>(null);
  const all = series.flatMap(({ points }) => points);
  const [xs, ys] = [all.map(({ x }) => x), all.map(({ y }) => y)];
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  const grid = ticksAround(Math.min(...ys), Math.max(...ys), height / 42, finestY);
  const [low, high] = [Math.min(...grid), Math.max(...grid)];
  const [across, floor] = [width - MARGIN.left - MARGIN.right, height - MARGIN.bottom];
  const left = (x: number): number =>
    MARGIN.left + across * (last > first ? (x - first) / (last - first) : 0.5);
  const top = (y: number): number => floor - ((floor - MARGIN.top) * (y - low)) / (high - low);
  const pathOf = ({ points }: Series): string =>
    points
      .map(
        ({ x, y }, index) =>
          `${index === 0 ? 'M' : stepped ? 'H' : 'L'}${left(x)}${index > 0 && stepped ? 'V' : ' '}${top(y)}`,
      )
      .join('');
  const labels = Math.max(2, Math.floor(across / 70));

  function point({ clientX, currentTarget }: PointerEvent): void {
    const distance = (x: number): number =>
      Math.abs(left(x) + currentTarget.getBoundingClientRect().left - clientX);
    setPointed(xs.reduce((nearest, x) => (distance(x) < distance(nearest) ? x : nearest)));
  }
  return (
    <>
      <svg
        width={width}
        height={height}
        aria-hidden="true"
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setPointed(null)}
      >
        {grid.map((y) => (
          <g key={y} className={y === 0 ? 'grid zero' : 'grid'}>
            <path d={`M${MARGIN.left} ${top(y)}h${across}`} />
            <text x={MARGIN.left - 8} y={top(y) + 4} textAnchor="end">
              {writeY(y)}
            </text>
          </g>
        ))}
        {(ticksX?.(labels) ?? ticksWithin(first, last, labels)).map((x) => (
          <text
            key={x}
            x={left(x)}
            y={height - 5}
            textAnchor={left(x) > width - 30 ? 'end' : 'middle'}
            dx={left(x) > width - 30 ? 12 : 0}
          >
            {writeX(x)}
          </text>
        ))}
        {pointed !== null && <path className="crosshair" d={`M${left(pointed)} ${MARGIN.top}V${floor}`} />}
        {series
          .toSorted((one, other) => Number(one.bold ?? true) - Number(other.bold ?? true))
          .map((line, index) => (
            <g key={index} className={lineClass(line)}>
              <path d={pathOf(line)} strokeDasharray={dashesOf(line)} />
              {line.points.slice(stepped || line.points.length > MOST_DOTS ? -1 : 0).map(({ x, y }) => (
                <circle key={x} cx={left(x)} cy={top(y)} r={line.bold === false ? 2.5 : 4} />
              ))}
            </g>
          ))}
      </svg>
      {pointed !== null && (
        <div
          className="readout"
          aria-hidden="true"
          style={
            left(pointed) > width / 2 ? { right: width - left(pointed) + 10 } : { left: left(pointed) + 10 }
          }
        >
          <small>{writeX(pointed)}</small>
          {series.map((line, index) => (
            <div key={index}>
              <Stroke of={line} />
              <span className="clipped">{line.label ?? line.name}</span>
              <b>{writeY(valueAt(line, pointed)?.y ?? 0)}</b>
            </div>
          ))}
        </div>
      )}
    </>
  );
}

/** Lines over a shared axis, as wide as their parent. At least one series has a point. */
export function LineChart(props: ChartProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  return (
    <figure>
      <figcaption className="unseen">{describe(props)}</figcaption>
      <div ref={ref} className={props.small ? 'chart small' : 'chart'}>
        {size && <Plot {...props} {...size} />}
      </div>
    </figure>
  );
}
