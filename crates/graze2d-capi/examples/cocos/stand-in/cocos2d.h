// Not cocos2d-x: small stand-ins with the same member names, so that the example builds without the engine.

#ifndef COCOS2D_STAND_IN_H
#define COCOS2D_STAND_IN_H

#include <cmath>

namespace cocos2d {

struct Vec2 {
    float x, y;
    Vec2(float along_x = 0, float along_y = 0) : x(along_x), y(along_y) {}
};

struct Size {
    float width, height;
    Size(float wide = 0, float high = 0) : width(wide), height(high) {}
};

struct Rect {
    Vec2 origin;
    Size size;
    Rect(float x, float y, float width, float height) : origin(x, y), size(width, height) {}
};

struct AffineTransform {
    float a, b, c, d, tx, ty;
};

class Node {
public:
    virtual ~Node() = default;
    void setPosition(const Vec2 &position) { position_ = position; }
    const Vec2 &getPosition() const { return position_; }
    void setContentSize(const Size &size) { size_ = size; }
    const Size &getContentSize() const { return size_; }
    void setAnchorPoint(const Vec2 &anchor) { anchor_ = anchor; }
    void setRotation(float degrees) { radians_ = degrees / 57.29578f; }

    AffineTransform getNodeToParentAffineTransform() const {
        const float c = std::cos(radians_), s = std::sin(radians_);
        const float x = anchor_.x * size_.width, y = anchor_.y * size_.height;
        return {c, -s, s, c, position_.x - c * x - s * y, position_.y + s * x - c * y};
    }

    // Only for a node that is not turned.
    virtual Rect getBoundingBox() const {
        return {position_.x - anchor_.x * size_.width, position_.y - anchor_.y * size_.height, size_.width,
                size_.height};
    }

private:
    Vec2 position_, anchor_;
    Size size_;
    float radians_ = 0;
};

class Sprite : public Node {
public:
    Sprite() { setAnchorPoint({0.5f, 0.5f}); }
};

} // namespace cocos2d

#endif // COCOS2D_STAND_IN_H
