// graze_cocos.hpp, with stand-ins for the types of both engines.

#include "../../examples/cocos/stand-in/cocos2d.h"
#include "../c/check.h"

#include <graze_cocos.hpp>

// In axmol a Size is a Vec2, whose fields have two names each.
namespace ax {
struct Vec2 {
    union {
        float x, width;
    };
    union {
        float y, height;
    };
    Vec2(float along_x, float along_y) : x(along_x), y(along_y) {}
};
using Size = Vec2;

// The fields are swapped, to show that nothing relies on the layout.
struct Rect {
    Size size;
    Vec2 origin;
    Rect(float x, float y, float width, float height) : size(width, height), origin(x, y) {}
};
} // namespace ax

struct Vec3 {
    float x, y, z;
};
struct FloatRect {
    float x, y, w, h;
};
static_assert(!std::is_convertible_v<Vec3, graze::Vec2> && !std::is_convertible_v<FloatRect, graze::Shape>);
static_assert(!std::is_convertible_v<cocos2d::Size, graze::Shape> && !std::is_convertible_v<ax::Rect, graze::Vec2>);

template <class Rect, class Vec2, class Size> static void values_pass_in_and_out() {
    const Rect box(1, 2, 30, 40);
    CHECK(graze::intersects(box, Rect(31, 42, 1, 1)) && !graze::overlaps(box, Rect(31, 42, 1, 1)));
    CHECK(graze::intersects(box, Vec2(31, 2)) && !graze::contains_point(box, Vec2(2, 1)));
    CHECK(graze::intersects(box, graze::circle(Vec2(34, 46), 5)) &&
          !graze::intersects(box, graze::circle({34, 46}, 4.9f)));
    CHECK(is_at(graze::rect(Vec2(1, 2), Size(3, 5)).max, 4, 7));
    CHECK(graze::raycast(box, Vec2(-1, 5), Vec2(3, 5))->time == 0.5f);
    CHECK(graze::Polygon::create(std::vector<Vec2>{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)}));

    const auto back = graze::cocos::to<Rect>(graze::bounds(box));
    CHECK(back.origin.x == 1 && back.origin.y == 2 && back.size.width == 30 && back.size.height == 40);
    CHECK(graze::cocos::to<Vec2>(graze::Vec2(3, 4)).y == 4 && graze::cocos::to<Size>(graze::Vec2(3, 4)).width == 3);
}

static void a_node_is_its_bounding_box() {
    const auto owner = std::make_shared<cocos2d::Sprite>();
    owner->setContentSize({20, 10});
    owner->setPosition({100, 50});
    const cocos2d::Node *node = owner.get(), *nothing = nullptr;
    for (const graze::Shape &shape : std::initializer_list<graze::Shape>{owner, *owner, owner.get(), node}) {
        CHECK(is_at(graze::bounds(shape).min, 90, 45) && is_at(graze::bounds(shape).max, 110, 55));
    }
    const graze::Circle disc = graze::cocos::circle_in(node).get().as.circle;
    CHECK(is_at(disc.center, 100, 50) && disc.radius == 5);
    CHECK(!graze::intersects(node, nothing) && !graze::check(graze::cocos::circle_in(nothing)));
}

static void a_turned_node_is_a_turned_box() {
    cocos2d::Sprite plank;
    plank.setContentSize({20, 2});
    plank.setRotation(45);
    const graze::Shape box = graze::cocos::turned_box(&plank);
    // Clockwise, with y up.
    CHECK(graze::contains_point(box, {6, -6}) && !graze::contains_point(box, {6, 6}) &&
          !graze::contains_point(box, {8, -8}));
    plank.setContentSize({20, 0});
    plank.setRotation(0);
    CHECK(graze::contains_point(graze::cocos::turned_box(&plank), {9, 0}));
    CHECK(!graze::check(graze::cocos::turned_box(static_cast<cocos2d::Node *>(nullptr))));
}

void test_cocos() {
    a_turned_node_is_a_turned_box();
    values_pass_in_and_out<cocos2d::Rect, cocos2d::Vec2, cocos2d::Size>();
    values_pass_in_and_out<ax::Rect, ax::Vec2, ax::Size>();
    a_node_is_its_bounding_box();
}
