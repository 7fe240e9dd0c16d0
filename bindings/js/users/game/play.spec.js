/* global test, expect */
import { play } from "./play.js";

test("the box lands", async () => {
  expect(await play("game/level.tmx")).toBe("landed at 24");
});
