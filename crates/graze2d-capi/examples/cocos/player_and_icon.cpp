// A square player walks towards a round icon. Their boxes meet well before the player reaches the icon itself.

#include <cocos2d.h>
#include <cstdio>
#include <graze_cocos.hpp>

using cocos2d::Size;
using cocos2d::Sprite;
using cocos2d::Vec2;

static const char *yes_or_no(bool answer) { return answer ? "yes" : "no"; }

static void report(const Sprite *player, const Sprite *icon) {
    const graze::Shape disc = graze::cocos::circle_in(icon);
    std::printf("player at (%g, %g): meets the box: %s, meets the icon: %s, gap: %.1f\n", player->getPosition().x,
                player->getPosition().y, yes_or_no(graze::intersects(player, icon)),
                yes_or_no(graze::intersects(player, disc)), graze::distance(player, disc));
}

int main() {
    Sprite player, icon;
    player.setContentSize(Size(60, 60));
    icon.setContentSize(Size(200, 200));
    icon.setPosition(Vec2(0, 100));

    for (const Vec2 &position : {Vec2(190, 250), Vec2(120, 220), Vec2(90, 210)}) {
        player.setPosition(position);
        report(&player, &icon);
    }

    // Let a world do the walking: however long the step, the player ends against the icon and not in it.
    graze::World world;
    world.insert(graze::Body::fixed(graze::cocos::circle_in(icon)));
    player.setPosition(Vec2(0, 0));
    const auto body = world.insert(graze::Body::moving(player).at(Vec2(400, 100)));
    const auto moved = world.move_body(*body, Vec2(-1000, 0), graze::Mover::stop());
    if (!moved) {
        std::fprintf(stderr, "%s\n", graze::last_error());
        return 1;
    }
    player.setPosition(graze::cocos::to<Vec2>(moved->position));
    report(&player, &icon);
    return 0;
}
