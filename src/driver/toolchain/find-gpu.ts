/** The GPU of this machine, which is the accelerator when none is named. */

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { type Accelerator, acceleratorNamed, nvidiaAccelerator } from "../../targets/accelerators.ts";
import { statusOf, unlessRefused } from "../files.ts";
import { type Installation, machineIdentity } from "../installation.ts";
import { join } from "../paths.ts";

/** The second is Windows's, under WSL. */
const NVIDIA_DEVICES = ["/dev/nvidiactl", "/dev/dxg"];
const AMD_NODES = "/sys/class/kfd/kfd/topology/nodes";

/**
 * The compute capability of the device that CUDA would number 0. `listing` has a line of `nvidia-smi` for each, with
 * its UUID. `visible` names devices by position or by the start of a UUID, and the first one counts.
 */
export function nvidiaCapabilityIn(listing: string, visible: string = "0"): number | undefined {
  const rows = listing.split("\n").map((line) => line.split(",").map((cell) => cell.trim()));
  const first = visible.split(",")[0].trim();
  // A slice of a GPU has a UUID of its own, and a machine with such GPUs has one kind.
  const position = first.startsWith("MIG-") ? "0" : first;
  const row = rows.find(([, uuid], i) => `${i}` === position || (first !== "" && uuid?.startsWith(first)));
  return Math.round(10 * Number.parseFloat(row?.[0] ?? "")) || undefined;
}

function findNvidia({ cache }: Installation): Accelerator | undefined {
  if (!NVIDIA_DEVICES.some((path) => statusOf(path))) return undefined;
  const key = JSON.stringify(["NVIDIA's devices", machineIdentity()]);
  let listing = cache.readJson<string>(key);
  if (listing === undefined) {
    const args = ["--query-gpu=compute_cap,uuid", "--format=csv,noheader"];
    listing = `${spawnSync("nvidia-smi", args, { timeout: 10_000 }).stdout}`;
    if (nvidiaCapabilityIn(listing)) cache.writeJson(key, listing);
  }
  return nvidiaAccelerator(nvidiaCapabilityIn(listing, process.env.CUDA_VISIBLE_DEVICES) ?? 0);
}

/** The kernel gives a version such as 90010, which stands for gfx90a; a CPU's node has 0. */
export function amdChipIn(properties: string): string | undefined {
  const version = Number(/^gfx_target_version (\d+)$/m.exec(properties)?.[1]);
  const digit = (place: number): string => (Math.floor(version / place) % 100).toString(16);
  return version ? `gfx${Math.floor(version / 10_000)}${digit(100)}${digit(1)}` : undefined;
}

/** The chip that HIP would give device 0, from the properties of each node. ROCm's list narrows first, then HIP's. */
export function amdChipAmong(nodes: readonly string[], environment: NodeJS.ProcessEnv): string | undefined {
  const { ROCR_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES, CUDA_VISIBLE_DEVICES, HSA_OVERRIDE_GFX_VERSION } = environment;
  const narrow = (chips: readonly string[], visible: string | undefined): readonly string[] =>
    visible === undefined || visible.includes("GPU-")
      ? chips
      : visible.split(",").flatMap((position) => chips[Number.parseInt(position, 10)] ?? []);
  const all = nodes.flatMap((text) => amdChipIn(text) ?? []);
  const [chip] = narrow(narrow(all, ROCR_VISIBLE_DEVICES), HIP_VISIBLE_DEVICES ?? CUDA_VISIBLE_DEVICES);
  const [, major, ...rest] = /^(\d+)\.(\d+)\.(\d+)$/.exec(HSA_OVERRIDE_GFX_VERSION ?? "") ?? [];
  return chip && major ? `gfx${major}${rest.map((digit) => Number(digit).toString(16)).join("")}` : chip;
}

function findAmd(): Accelerator | undefined {
  const nodes = (statusOf("/dev/kfd") && unlessRefused(() => readdirSync(AMD_NODES))) || [];
  const texts = nodes
    .toSorted((a, b) => Number(a) - Number(b))
    .map((node) => unlessRefused(() => readFileSync(join(AMD_NODES, node, "properties"), "utf8")) ?? "");
  return acceleratorNamed(amdChipAmong(texts, process.env) ?? "");
}

export function findGpu(installation: Installation): Accelerator | undefined {
  if (process.platform !== "darwin") return findNvidia(installation) ?? findAmd();
  const generation = /^Apple M(\d+)/.exec(cpus()[0].model)?.[1];
  return generation ? acceleratorNamed(`apple-m${Math.min(Number(generation), 5)}`) : undefined;
}
