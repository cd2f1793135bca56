// What briscola.js lends to the package's other modules. It is no part of the interface.

import type { Answer } from "./briscola.js";

type Relabel = (action: number) => number;
type Layers = { weight: Float32Array; bias: Float32Array }[];
type Checkpoint = { metadata: Record<string, unknown>; architecture: Record<string, unknown> };

export interface Shared {
  refuse(cause: string): never;
  located<Value>(place: string, attempt: () => Value): Value;
  shown(value: unknown): string;
  range(length: number): number[];
  ascending(a: number, b: number): number;
  suitOf(card: number): number;
  rankOf(card: number): number;
  pointsOf(card: number): number;
  beats(card: number, best: number, trump: number): boolean;

  checkKeys(object: unknown, name: string, required: string[], optional?: string[], variant?: string): void;
  checkVariant(variant: unknown, name: string, wanted: string): void;
  checkRecord(record: unknown, variant: string): void;
  checkOnTurn(position: { table: { over: boolean; turn: number }; seat: number }): void;
  asInteger(value: unknown, name: string, highest: number): number;
  asList<Entry>(values: unknown, name: string, longest: number, asEntry: (value: unknown, name: string) => Entry): Entry[];
  asCard(value: unknown, name: string): number;
  asCards(values: unknown, name: string, most: number): number[];
  asDeck(values: unknown): number[];
  firstDeal(options: object, players: number): { deck: number[]; dealer: number };
  RECORD: { format: string; version: number };

  relabelling(position: { table: { trump: number; played: number[]; laid: number[] }; hand: number[] }): Relabel;
  observation(relabel: Relabel): {
    ones: number[];
    field(width: number, places: Iterable<number>): void;
    count(width: number, number: number): void;
    flag(isSet: unknown): void;
    plane(cards: (number | null | undefined)[]): void;
  };
  loadCheckpoint<Read>(source: unknown, read: (bytes: Uint8Array) => Read): Promise<Read>;
  openCheckpoint(bytes: Uint8Array, variant: string, newestFormat: number): Checkpoint;
  readLayers(file: Checkpoint, network: string, sizes: unknown, inputs: number, outputs: number): Layers;
  outputsOf(layers: Layers, ones: number[]): Float32Array;
  chooser(options: object, texts: readonly string[]): (choice: { legal: number[]; logits: number[] }) => Answer;
}
