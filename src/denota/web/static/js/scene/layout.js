// Places a graph's boxes. Distances along the graph give a first plan; annealing then moves one
// box at a time, so that boxes, labels and lines keep clear of each other. It is seeded, so a
// scene always looks the same.

const GAP = 12;
const LOOSENESS = 2.15;
const WORK = 8e6;

/** Sets x and y on each node, and the ends and label's place on each edge. Returns the bounds. */
export function layOut(nodes, edges, room) {
  for (const node of nodes) node.edges = edges.filter(({ a, b }) => a === node || b === node);
  const linked = nodes.filter((node) => node.edges.length);
  const alone = nodes.filter((node) => !node.edges.length);
  const areaOf = (boxes) => boxes.reduce((sum, { w, h }) => sum + (w + GAP) * (h + GAP), 0);
  const area = Math.max(
    LOOSENESS * areaOf([...linked, ...edges]),
    (0.55 * room.width * room.height) / 1.2 - areaOf(alone),
  );
  const width = Math.sqrt(((area + 1.1 * areaOf(alone)) * room.width) / room.height);
  const frame = { width, height: area / width };
  if (linked.length) arrange(linked, edges, frame);
  shelve(alone, linked.length ? bounds(linked) : { x: 0, y: 0, width, height: 0 }, width);
  return bounds([...nodes, ...edges]);
}

/** A small graph is cheap, so it gets several tries. */
function arrange(nodes, edges, frame) {
  const random = seeded();
  const tries = nodes.length <= 14 ? 4 : 1;
  let best = { cost: Infinity };
  for (let attempt = 0; attempt < tries; attempt++) {
    plan(nodes, frame, random);
    anneal(nodes, edges, frame, random);
    const cost = nodes.reduce((sum, node) => sum + costAt(node, nodes, edges), 0);
    if (cost < best.cost) best = { cost, places: nodes.map(({ x, y }) => ({ x, y })) };
  }
  nodes.forEach((node, at) => Object.assign(node, best.places[at]));
  edges.forEach(route);
}

/** Stress minimised pair by pair (Zheng, Pawar and Goodman 2019), then stretched to the frame. */
function plan(nodes, frame, random) {
  const apart = 1 + Math.sqrt(nodes.length) / 2;
  const pairs = nodes.flatMap((a, at) => {
    const steps = distancesFrom(a);
    return nodes.slice(0, at).map((b) => ({ a, b, length: steps.get(b) ?? apart, turn: random() }));
  });
  pairs.sort((one, other) => one.turn - other.turn);
  for (const node of nodes) Object.assign(node, { x: random(), y: random() });
  for (let rate = 60; rate > 0.02; rate *= 0.8) {
    for (const { a, b, length } of pairs) {
      const dx = a.x - b.x,
        dy = a.y - b.y,
        now = Math.hypot(dx, dy) || 1e-6;
      const pull = (Math.min(1, rate / length ** 2) * (now - length)) / (2 * now);
      a.x -= pull * dx;
      a.y -= pull * dy;
      b.x += pull * dx;
      b.y += pull * dy;
    }
  }
  const sum = (term) => pairs.reduce((total, { a, b }) => total + term(a.x - b.x, a.y - b.y), 0);
  const tilt =
    Math.atan2(
      2 * sum((x, y) => x * y),
      sum((x, y) => x * x - y * y),
    ) / 2;
  const cos = Math.cos(tilt),
    sin = Math.sin(tilt);
  for (const node of nodes)
    Object.assign(node, { x: node.x * cos + node.y * sin, y: node.y * cos - node.x * sin });
  for (const [axis, size] of [
    ["x", frame.width],
    ["y", frame.height],
  ]) {
    const values = nodes.map((node) => node[axis]);
    const least = Math.min(...values),
      span = Math.max(0.5, Math.max(...values) - least);
    for (const node of nodes) node[axis] = size * (0.06 + (0.88 * (node[axis] - least)) / span);
  }
}

function distancesFrom(start) {
  const steps = new Map([[start, 0]]);
  for (const [node, distance] of steps) {
    for (const { a, b } of node.edges)
      for (const end of [a, b]) if (!steps.has(end)) steps.set(end, distance + 1);
  }
  return steps;
}

function anneal(nodes, edges, frame, random) {
  const moves = Math.min(900 * nodes.length, WORK / (nodes.length + edges.length));
  const put = (node, x, y) => {
    node.x = Math.max(node.w / 2, Math.min(frame.width - node.w / 2, x));
    node.y = Math.max(node.h / 2, Math.min(frame.height - node.h / 2, y));
    node.edges.forEach(route);
  };
  for (const node of nodes) put(node, node.x, node.y);
  for (let move = 0; move < moves;) {
    const heat = 1 - move / moves;
    const node = nodes[Math.floor(random() * nodes.length)];
    let cost = costAt(node, nodes, edges);
    for (let trial = node.edges.length > 3 ? 1 : 4; trial > 0; trial--, move++) {
      const { x, y } = node;
      const leaps = node.edges.length < 3 && random() < 0.3;
      const { a, b } = node.edges[Math.floor(random() * node.edges.length)];
      const from = leaps ? (a === node ? b : a) : node;
      const reach = leaps ? 480 : 10 + 150 * heat * random();
      put(node, from.x + reach * (random() - 0.5), from.y + 0.8 * reach * (random() - 0.5));
      const allowed = cost - 14 * heat ** 2 * Math.log(random());
      const after = costAt(node, nodes, edges, allowed);
      if (after <= allowed) cost = after;
      else put(node, x, y);
    }
  }
}

/** All that is wrong with where one node stands. Stops adding once it is past `enough`. */
function costAt(node, nodes, edges, enough = Infinity) {
  let cost = 0;
  for (const other of nodes) if (other !== node) cost += 2 * overlap(node, other, GAP);
  for (const edge of edges) {
    if (edge.a !== node && edge.b !== node)
      cost += overlap(node, edge, 5) + 70 * cuts(edge, node, 5);
  }
  for (const edge of node.edges) {
    if (cost > enough) break;
    const dx = edge.x2 - edge.x1,
      dy = edge.y2 - edge.y1;
    const slant = Math.min(Math.abs(edge.a.x - edge.b.x), Math.abs(edge.a.y - edge.b.y));
    cost += (Math.sqrt(dx * dx + dy * dy) - 75) ** 2 / 1600 + Math.min(slant, 30) / 25;
    for (const other of nodes) {
      cost +=
        other === edge.a || other === edge.b
          ? overlap(edge, other, 15)
          : overlap(edge, other, 5) + 70 * cuts(edge, other, 5);
    }
    for (const other of edges) {
      if (
        other === edge ||
        other.left > edge.right ||
        other.right < edge.left ||
        other.top > edge.bottom ||
        other.bottom < edge.top
      )
        continue;
      cost +=
        overlap(edge, other, 3) +
        14 * crosses(edge, other) +
        12 * (cuts(edge, other, 0) + cuts(other, edge, 0));
    }
  }
  return cost;
}

/** From border to border. The label keeps away from a busy end, where many lines meet. */
function route(edge) {
  const { a, b } = edge;
  const dx = b.x - a.x || 0.01,
    dy = b.y - a.y || 0.01;
  const start = Math.min((a.w / 2 + 2) / Math.abs(dx), (a.h / 2 + 2) / Math.abs(dy));
  const end = 1 - Math.min((b.w / 2 + 2) / Math.abs(dx), (b.h / 2 + 2) / Math.abs(dy));
  const middle =
    start +
    (end - start) * (0.5 + Math.max(-0.14, Math.min(0.14, (a.edges.length - b.edges.length) / 60)));
  edge.x1 = a.x + start * dx;
  edge.y1 = a.y + start * dy;
  edge.x2 = a.x + end * dx;
  edge.y2 = a.y + end * dy;
  edge.x = a.x + middle * dx;
  edge.y = a.y + middle * dy;
  edge.left = Math.min(edge.x1, edge.x2, edge.x - edge.w / 2);
  edge.right = Math.max(edge.x1, edge.x2, edge.x + edge.w / 2);
  edge.top = Math.min(edge.y1, edge.y2, edge.y - edge.h / 2);
  edge.bottom = Math.max(edge.y1, edge.y2, edge.y + edge.h / 2);
}

/** 0 for boxes that are `gap` apart, and more the deeper they overlap. */
export function overlap(one, other, gap) {
  const across = (one.w + other.w) / 2 + gap - Math.abs(one.x - other.x);
  if (across <= 0) return 0;
  const down = (one.h + other.h) / 2 + gap - Math.abs(one.y - other.y);
  return down <= 0 ? 0 : 6 + 7 * Math.min(across, down);
}

function cuts({ x1, y1, x2, y2 }, box, gap) {
  const w = box.w / 2 + gap,
    h = box.h / 2 + gap,
    dx = (x2 - x1) / 2,
    dy = (y2 - y1) / 2;
  const x = x1 + dx - box.x,
    y = y1 + dy - box.y;
  if (Math.abs(x) > w + Math.abs(dx) || Math.abs(y) > h + Math.abs(dy)) return 0;
  return Math.abs(x * dy - y * dx) < w * Math.abs(dy) + h * Math.abs(dx) ? 1 : 0;
}

const side = (edge, x, y) =>
  (edge.x2 - edge.x1) * (y - edge.y1) - (edge.y2 - edge.y1) * (x - edge.x1);
const straddles = (one, other) => side(one, other.x1, other.y1) * side(one, other.x2, other.y2) < 0;
const crosses = (one, other) => (straddles(one, other) && straddles(other, one) ? 1 : 0);

/** Entities that nothing relates stand in centred rows under the rest, like with like. */
function shelve(nodes, above, width) {
  const rows = [];
  for (const node of [...nodes].sort((a, b) => b.h - a.h || a.title.localeCompare(b.title))) {
    if (!rows.length || rows.at(-1).width + node.w > width) rows.push({ nodes: [], width: 0 });
    rows.at(-1).nodes.push(node);
    rows.at(-1).width += node.w + GAP;
  }
  let top = above.y + above.height + 2 * GAP;
  for (const row of rows) {
    let left = above.x + (above.width - row.width + GAP) / 2;
    for (const node of row.nodes) {
      Object.assign(node, { x: left + node.w / 2, y: top + row.nodes[0].h / 2 });
      left += node.w + GAP;
    }
    top += row.nodes[0].h + GAP;
  }
}

function bounds(boxes) {
  const x = Math.min(...boxes.map((box) => box.x - box.w / 2));
  const y = Math.min(...boxes.map((box) => box.y - box.h / 2));
  const width = Math.max(...boxes.map((box) => box.x + box.w / 2)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.h / 2)) - y };
}

function seeded(seed = 1) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
