// Gates by point, in the parameter that recipes take them in: "x,y[,width][,double]; ...".
import { own, type Settings } from "../project";

export const GATES = "gates_at";

/** Without a width or leaves of its own, a gate has the recipe's. */
export interface Gate { x: number; y: number; width?: number; leaves?: string }

export function gatesOf(settings: Settings): Gate[] {
  return (own(settings.parameters, GATES) ?? "").split(";").flatMap((text) => {
    const words = text.split(/[,\s]+/).filter(Boolean);
    const [x, y, width] = words.map(Number).filter(Number.isFinite);
    return y === undefined ? [] : [{ x, y, width, leaves: words.find((word) => Number.isNaN(Number(word)))?.toLowerCase() }];
  });
}

export function setGates(settings: Settings, gates: Gate[]): void {
  const texts = gates.map(({ x, y, width, leaves }) => [x, y, width, leaves].filter((word) => word !== undefined).join());
  if (gates.length) settings.parameters[GATES] = texts.join("; ");
  else delete settings.parameters[GATES];
}
