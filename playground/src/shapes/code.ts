/** A scene as a whole program in each language. Each prints the answers that the page shows. */

import {
  Capsule,
  Circle,
  Compound,
  Grid,
  Outline,
  Point,
  Polygon,
  Rect,
  Segment,
  type Shape,
  type Vec2,
} from "graze2d";
import { GRID_ROWS, localShape, partnersOf, poseOf, type Scene } from "./scene.js";

/** How a language makes each kind of shape. */
interface Syntax {
  point(at: Vec2): string;
  segment(a: Vec2, b: Vec2): string;
  rect(a: Vec2, b: Vec2): string;
  circle(center: Vec2, radius: number): string;
  capsule(a: Vec2, b: Vec2, radius: number): string;
  polygon(vertices: readonly Vec2[]): string;
  compound(parts: string[]): string;
  outline(rings: Vec2[][]): string;
  grid(cellSize: Vec2): string;
  placed(shape: string, position: Vec2, degrees: number): string;
}

function expression(shape: Shape, syntax: Syntax): string {
  if (shape instanceof Point) return syntax.point(shape.position);
  if (shape instanceof Segment) return syntax.segment(shape.a, shape.b);
  if (shape instanceof Rect) return syntax.rect({ x: shape.minX, y: shape.minY }, { x: shape.maxX, y: shape.maxY });
  if (shape instanceof Circle) return syntax.circle(shape.center, shape.radius);
  if (shape instanceof Capsule) return syntax.capsule(shape.a, shape.b, shape.radius);
  if (shape instanceof Polygon) return syntax.polygon(shape.vertices);
  if (shape instanceof Compound) return syntax.compound(shape.shapes.map((part) => expression(part, syntax)));
  if (shape instanceof Outline) return syntax.outline(shape.rings);
  return syntax.grid((shape as Grid).cellSize);
}

function lines(scene: Scene, syntax: Syntax, indent: number): string {
  const line = (item: Scene["items"][number]): string => {
    const { position, degrees } = poseOf(item);
    return `${" ".repeat(indent)}${syntax.placed(expression(localShape(item), syntax), position, degrees)},`;
  };
  return scene.items.map(line).join("\n");
}

/** The fewest digits that give the same 32-bit float. */
function short(value: number): number {
  const tries = Array.from({ length: 9 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  return tries.find((candidate) => Math.fround(candidate) === Math.fround(value)) ?? value;
}

const float = (value: number): string => String(short(value)).replace(/^-?\d+$/, "$&.0");
const list = <T>(items: readonly T[], write: (item: T) => string): string => items.map(write).join(", ");
const has = (scene: Scene, kind: string): boolean => scene.items.some((item) => item.kind === kind);
const ROWS = JSON.stringify(GRID_ROWS).replaceAll(",", ", ");

function rust(scene: Scene): string {
  const { nearest, struck } = partnersOf(scene);
  const v = ({ x, y }: Vec2): string => `[${float(x)}, ${float(y)}]`;
  const syntax: Syntax = {
    point: (at) => `Vec2::from(${v(at)})`,
    segment: (a, b) => `Segment::new(${v(a)}, ${v(b)})`,
    rect: (a, b) => `Rect::from_corners(${v(a)}, ${v(b)})`,
    circle: (center, radius) => `Circle::new(${v(center)}, ${float(radius)})`,
    capsule: (a, b, radius) => `Capsule::new(${v(a)}, ${v(b)}, ${float(radius)})`,
    polygon: (vertices) => `Polygon::new([${list(vertices, v)}])?`,
    compound: (parts) => `Compound::new([${list(parts, (part) => `Shape::from(${part})`)}])?`,
    outline: (rings) => `Outline::new([${list(rings, (ring) => `vec![${list(ring, v)}]`)}])?`,
    grid: (cellSize) => `grid(${v(cellSize)})?`,
    placed: (shape, position, degrees) =>
      `${shape}.placed(Pose::new(${v(position)}, Rotation::from_degrees(${float(degrees)})))`,
  };
  const grid = `fn grid(cell_size: [f32; 2]) -> Result<Grid, Error> {
    let mut grid = Grid::new(4, 3, cell_size)?;
    for (index, tile) in (0..).zip([${GRID_ROWS.flat().join(", ")}]) {
        grid.set([index % 4, index / 4], tile)?;
    }
    Ok(grid)
}

`;
  return `use graze2d::*;

${has(scene, "grid") ? grid : ""}fn main() -> Result<(), Error> {
    let shapes = [
${lines(scene, syntax, 8)}
    ];
    let (shape, other) = (&shapes[${scene.items.length - 1}], &shapes[${nearest}]);
    println!("{:?}, distance {:.2}", shape.relation(other), shape.distance(other));
    if let Some(contact) = shape.contact(other) {
        println!("depth {:.2}", contact.depth);
    }
    if let Some(hit) = shape.cast(${v(scene.motion)}, &shapes[${struck}]) {
        println!("hit at {:.2}", hit.time);
    }
    Ok(())
}
`;
}

/** For each kind that needs a handle, the C function that makes one. */
const C_MAKERS = {
  polygon: `static graze_shape polygon(const graze_vec2 *points, size_t count) {
    check(graze_polygon_new(points, count, &handles[handle_count]));
    return graze_shape_of(handles[handle_count++]);
}`,
  compound: `static graze_shape compound(const graze_shape *parts, size_t count) {
    check(graze_compound_new(parts, count, &handles[handle_count]));
    return graze_shape_of(handles[handle_count++]);
}`,
  outline: `static graze_shape outline(const graze_vec2 *points, const size_t *lengths, size_t count) {
    check(graze_outline_new(points, lengths, count, &handles[handle_count]));
    return graze_shape_of(handles[handle_count++]);
}`,
  grid: `static graze_shape grid(graze_vec2 cell_size) {
    static const uint16_t tiles[] = {${GRID_ROWS.flat().join(", ")}};
    check(graze_grid_new(4, 3, cell_size, &handles[handle_count]));
    for (uint32_t index = 0; index < 12; index++) {
        check(graze_grid_set(handles[handle_count], (graze_cell){index % 4, index / 4}, tiles[index]));
    }
    return graze_shape_of(handles[handle_count++]);
}`,
};

function c(scene: Scene): string {
  const { nearest, struck } = partnersOf(scene);
  const pair = ({ x, y }: Vec2): string => `${float(x)}f, ${float(y)}f`;
  const v = (at: Vec2): string => `(graze_vec2){${pair(at)}}`;
  const points = (all: readonly Vec2[]): string => `(graze_vec2[]){${list(all, (at) => `{${pair(at)}}`)}}`;
  const syntax: Syntax = {
    point: (at) => `graze_shape_point(${pair(at)})`,
    segment: (a, b) => `graze_shape_segment(${v(a)}, ${v(b)})`,
    rect: (a, b) => `graze_shape_corners(${v(a)}, ${v(b)})`,
    circle: (center, radius) => `graze_shape_circle(${pair(center)}, ${float(radius)}f)`,
    capsule: (a, b, radius) => `graze_shape_capsule(${v(a)}, ${v(b)}, ${float(radius)}f)`,
    polygon: (vertices) => `polygon(${points(vertices)}, ${vertices.length})`,
    compound: (parts) => `compound((graze_shape[]){${parts.join(", ")}}, ${parts.length})`,
    outline: (rings) =>
      `outline(${points(rings.flat())}, (size_t[]){${list(rings, (ring) => `${ring.length}`)}}, ${rings.length})`,
    grid: (cellSize) => `grid(${v(cellSize)})`,
    placed: (shape, position, degrees) => `placed(${shape}, (graze_pose){{${pair(position)}}, ${float(degrees)}f})`,
  };
  const count = scene.items.length;
  const makers = Object.entries(C_MAKERS).map(([kind, maker]) => (has(scene, kind) ? `${maker}\n\n` : ""));
  return `#include <graze.h>
#include <stdio.h>
#include <stdlib.h>

static graze_polygon *handles[${2 * count}];
static size_t handle_count;

static void check(graze_status status) {
    if (status != GRAZE_OK) {
        fprintf(stderr, "%s\\n", graze_last_error());
        exit(1);
    }
}

${makers.join("")}static graze_shape placed(graze_shape shape, graze_pose pose) {
    check(graze_placed(shape, pose, &handles[handle_count++], &shape));
    return shape;
}

int main(void) {
    const graze_shape shapes[] = {
${lines(scene, syntax, 8)}
    };
    const graze_shape shape = shapes[${count - 1}], other = shapes[${nearest}];
    const char *names[] = {"apart", "touching", "overlapping"};
    graze_relation relation;
    float distance;
    graze_contact contact;
    graze_hit hit;
    check(graze_get_relation(shape, other, &relation));
    check(graze_distance(shape, other, &distance));
    check(graze_get_contact(shape, other, &contact));
    check(graze_cast(shape, ${v(scene.motion)}, shapes[${struck}], &hit));
    printf("%s, distance %.2f\\n", names[relation], distance);
    if (contact.found) printf("depth %.2f\\n", contact.depth);
    if (hit.found) printf("hit at %.2f\\n", hit.time);
    while (handle_count > 0) graze_polygon_free(handles[--handle_count]);
    return 0;
}
`;
}

/** Python and JavaScript differ only in these. */
function scriptSyntax(v: (at: Vec2) => string, make: string, calls: Pick<Syntax, "rect" | "grid" | "placed">): Syntax {
  return {
    point: (at) => `${make}Point(${v(at)})`,
    segment: (a, b) => `${make}Segment(${v(a)}, ${v(b)})`,
    circle: (center, radius) => `${make}Circle(${v(center)}, ${short(radius)})`,
    capsule: (a, b, radius) => `${make}Capsule(${v(a)}, ${v(b)}, ${short(radius)})`,
    polygon: (vertices) => `${make}Polygon([${list(vertices, v)}])`,
    compound: (parts) => `${make}Compound([${parts.join(", ")}])`,
    outline: (rings) => `${make}Outline([${list(rings, (ring) => `[${list(ring, v)}]`)}])`,
    ...calls,
  };
}

function python(scene: Scene): string {
  const { nearest, struck } = partnersOf(scene);
  const v = ({ x, y }: Vec2): string => `(${short(x)}, ${short(y)})`;
  const syntax = scriptSyntax(v, "g.", {
    rect: (a, b) => `g.Rect.from_corners(${v(a)}, ${v(b)})`,
    grid: (cellSize) => `g.Grid.from_rows(${ROWS}, ${v(cellSize)})`,
    placed: (shape, position, degrees) => `${shape}.placed(${v(position)}, ${short(degrees)})`,
  });
  return `import graze2d as g

shapes = [
${lines(scene, syntax, 4)}
]
shape, other = shapes[-1], shapes[${nearest}]
print(f"{shape.relation(other).value}, distance {shape.distance(other):.2f}")
if contact := shape.contact(other):
    print(f"depth {contact.depth:.2f}")
if hit := shape.cast(${v(scene.motion)}, shapes[${struck}]):
    print(f"hit at {hit.time:.2f}")
`;
}

function javascript(scene: Scene): string {
  const { nearest, struck } = partnersOf(scene);
  const v = ({ x, y }: Vec2): string => `{ x: ${short(x)}, y: ${short(y)} }`;
  const syntax = scriptSyntax(v, "new g.", {
    rect: (a, b) => `g.Rect.fromCorners(${v(a)}, ${v(b)})`,
    grid: (cellSize) => `g.Grid.fromRows(${ROWS}, ${v(cellSize)})`,
    placed: (shape, position, degrees) => `${shape}.placed({ position: ${v(position)}, degrees: ${short(degrees)} })`,
  });
  return `import init, * as g from "graze2d";
await init();

const shapes = [
${lines(scene, syntax, 2)}
];
const [shape, other] = [shapes.at(-1), shapes[${nearest}]];
console.log(\`\${shape.relation(other)}, distance \${shape.distance(other).toFixed(2)}\`);
const contact = shape.contact(other);
if (contact) console.log(\`depth \${contact.depth.toFixed(2)}\`);
const hit = shape.cast(${v(scene.motion)}, shapes[${struck}]);
if (hit) console.log(\`hit at \${hit.time.toFixed(2)}\`);
`;
}

export const LANGUAGES: Record<string, (scene: Scene) => string> = {
  Rust: rust,
  C: c,
  Python: python,
  JavaScript: javascript,
};
