// Manifold as a judge and a peer.
//   manifold.js chains FILE   the volume of each chain of booleans in a JSON file
//   manifold.js time JOB      the CPU seconds of one of bench/boolean.c's jobs, and its volume
import { readFileSync } from "node:fs";
import Module from "manifold-3d";

const wasm = await Module();
wasm.setup();
const { Manifold } = wasm;

function solid({ sides, size, turn, at }) {
  const unit = sides ? Manifold.cylinder(1, 0.5, 0.5, sides, true) : Manifold.cube(1, true);
  return unit.scale(size).rotate(turn).translate(at);
}

function volumeOf(chain) {
  const methods = { union: "add", subtract: "subtract", intersect: "intersect" };
  const result = chain.slice(1).reduce((a, step) => a[methods[step.kind]](solid(step)), solid(chain[0]));
  return result.volume();
}

function bars(levels) {
  const all = [];
  for (let count = 1; count < 3 ** levels; count *= 3)
    for (let i = 0; i < count * count; i++) {
      const at = [i % count, Math.floor(i / count)].map((cell) => (cell + 0.5) / count - 0.5);
      all.push(Manifold.cube([1 / count / 3, 1 / count / 3, 1], true).translate([...at, 0]));
    }
  return all;
}

// Each makes its operands, and returns the work to time.
const jobs = {
  sponge() {
    const along = [[0, 0, 0], [90, 0, 0], [0, 90, 0]].map((turn) => bars(3).map((bar) => bar.rotate(turn)));
    return () => along.reduce((cube, set) => cube.subtract(Manifold.union(set)), Manifold.cube(1, true));
  },
  plate() {
    const drills = Array.from({ length: 200 }, (_, i) =>
      Manifold.cylinder(0.2, 0.03, 0.03, 32, true).translate([(i % 20) / 10 - 0.95, Math.floor(i / 20) / 10 - 0.45, 0]));
    return () => Manifold.cube([2, 1, 0.05], true).subtract(Manifold.union(drills));
  },
  spheres() {
    const ball = Manifold.sphere(1, 448), other = ball.translate([0.5, 0.3, 0.2]);
    other.numTri();
    return () => ball.subtract(other);
  },
};

function time(job) {
  const runs = Array.from({ length: 5 }, () => {
    const work = job(), start = process.cpuUsage(), volume = work().volume();
    const { user, system } = process.cpuUsage(start);
    return { seconds: (user + system) / 1e6, volume };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[2];
}

const [mode, argument] = process.argv.slice(2);
console.log(JSON.stringify(mode === "time" ? time(jobs[argument]) : JSON.parse(readFileSync(argument)).map(volumeOf)));
