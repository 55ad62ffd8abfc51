#include "detect/box_json.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::detect {
namespace {

const Json& memberOf(const Json& object, const char* key, bool (Json::*fits)() const, const char* kind) {
  const auto member = object.find(key);
  if (member != object.end() && (*member.*fits)()) return *member;
  throw Error(ErrorCode::BadArgument, std::string("\"") + key +
                                          (member == object.end() ? "\" is missing. It" : "\"") +
                                          " must be " + kind + ".");
}

}  // namespace

const Json& listIn(const Json& object, const char* key) {
  return memberOf(object, key, &Json::is_array, "a list");
}

double numberIn(const Json& object, const char* key) {
  return memberOf(object, key, &Json::is_number, "a number, without quotes").get<double>();
}

std::string textIn(const Json& object, const char* key) {
  return memberOf(object, key, &Json::is_string, "text, in quotes").get<std::string>();
}

bool flagIn(const Json& object, const char* key) {
  return object.contains(key) &&
         memberOf(object, key, &Json::is_boolean, "true or false, without quotes").get<bool>();
}

Json toJson(const Box& box) {
  Json object;
  if (box.number > 0) object["number"] = box.number;
  if (!box.label.empty()) object["label"] = box.label;
  object.update(
      {{"x", box.rect.x}, {"y", box.rect.y}, {"width", box.rect.width}, {"height", box.rect.height}});
  if (box.score) object["score"] = std::round(*box.score * 100) / 100;
  if (box.shape == Shape::Oval) object["shape"] = "oval";
  if (const double percent = std::round(box.margin * 1e8) / 1e6; percent > 0)
    object["margin"] = percent == std::floor(percent) ? Json(static_cast<int>(percent)) : Json(percent);
  if (box.kept) object["keep"] = true;
  return object;
}

Box boxFrom(const Json& object) {
  const double x = numberIn(object, "x");
  const double y = numberIn(object, "y");
  Box box{givenBox(x, y, x + numberIn(object, "width"), y + numberIn(object, "height")), {}, {}};
  if (object.contains("number"))
    box.number = static_cast<int>(std::clamp<double>(numberIn(object, "number"), 0, INT_MAX / 2));
  if (object.contains("label")) box.label = textIn(object, "label");
  if (object.contains("score") && !object["score"].is_null()) box.score = numberIn(object, "score");
  const std::string shape = object.contains("shape") ? textIn(object, "shape") : "rectangle";
  if (shape != "oval" && shape != "rectangle")
    throw Error(ErrorCode::BadArgument, R"("shape" must be "oval" or "rectangle".)");
  box.shape = shape == "oval" ? Shape::Oval : Shape::Rectangle;
  const double percent = object.contains("margin") ? numberIn(object, "margin") : 0;
  // Whoever writes 0.25 means a quarter, and would get next to nothing.
  if (percent != 0 && (percent < 1 || percent > 100 * kMostMargin))
    throw Error(ErrorCode::BadArgument, R"("margin" is in percent, such as 25, and from 1 to 400.)");
  box.margin = percent / 100;
  box.kept = flagIn(object, "keep");
  return box;
}

}  // namespace chaoscrypt::detect
