#include "job/picture/selection_cover.hpp"

#include <array>
#include <tuple>

#include "chaoscrypt/ovals.hpp"
#include "job/picture/ellipses.hpp"
#include "job/picture/region_map.hpp"

namespace chaoscrypt::job {
namespace {

using detect::Box;
using detect::Shape;
using Boxes = std::vector<Box>;

constexpr std::size_t kMostRects = 256;
/// A face stays a box while this much of it is selected, since deselecting its neighbour often cuts it.
constexpr double kLeastOfFace = 0.6;
/// With less of its rim selected, a shape was not cut into, but replaced by another.
constexpr double kLeastOfRim = 0.25;

using detect::areaOf;

Region common(const Region& a, const Region& b) {
  return without(a, b.inverted());
}

/// Those of a selection that consists of separate rectangles, which spells nothing. Otherwise none.
std::vector<Rect> separateRects(const Region& selection) {
  constexpr int kLeastSide = 8;  // The bars of a code are rectangles too.
  std::vector<Rect> rects;
  for (const Rect& slice : selection.rects()) {
    const auto above = std::find_if(rects.begin(), rects.end(), [&](const Rect& rect) {
      return rect.y + rect.height == slice.y && rect.x <= slice.x + slice.width &&
             slice.x <= rect.x + rect.width;
    });
    if (above == rects.end()) {
      rects.push_back(slice);
    } else if (above->x == slice.x && above->width == slice.width) {
      above->height += slice.height;
    } else {
      return {};
    }
    if (rects.size() > kMostRects) return {};
  }
  const auto isThin = [](const Rect& rect) { return std::min(rect.width, rect.height) < kLeastSide; };
  return std::any_of(rects.begin(), rects.end(), isThin) ? std::vector<Rect>() : rects;
}

/// Sorts a selection into boxes that are hidden, boxes that are kept, and the rest.
class Sorter {
 public:
  Sorter(const Selection& selection, bool findsEllipses)
      : pixels_(selection.pixels),
        whole_{0, 0, pixels_.imageWidth(), pixels_.imageHeight()},
        selected_(pixels_),
        settled_(regionOf(Rect())) {
    const Remembered& remembered = selection.remembered;
    const bool fits =
        remembered.covered.imageWidth() == whole_.width && remembered.covered.imageHeight() == whole_.height;
    const Region covered = fits ? remembered.covered : settled_;
    Boxes boxes = fits ? placed(remembered.boxes) : Boxes();
    settled_ = stillSelected(covered);
    if (findsEllipses) hideEllipses(boxes, covered);

    const RegionMap settled(settled_);
    Boxes others;
    for (const Box& box : boxes) (isHidden(box, settled) ? hidden_ : others).push_back(box);
    for (Box& box : hidden_) box.kept = false;
    const Region unboxed = without(pixels_, regionOf(hidden_));
    rest_ = without(unboxed, settled_);
    keep(others, unboxed);
    keepCuts();
  }

  /// Its mask has not grown.
  Cover hiding() const {
    Cover cover;
    cover.rects = separateRects(withRectsCompleted(rest_));
    // The paint of a rectangle should not tell where the faces within it are.
    const Region drawn = Region::fromRects(cover.rects, whole_.width, whole_.height);
    std::copy_if(hidden_.begin(), hidden_.end(), std::back_inserter(cover.boxes),
                 [&](const Box& box) { return !without(regionOf(Boxes{box}), drawn).empty(); });
    cover.mask = cover.rects.empty() ? rest_ : regionOf(Rect());
    cover.exactMask = true;
    return cover;
  }
  const Boxes& kept() const { return kept_; }
  const Region& settled() const { return settled_; }

 private:
  Region regionOf(const Rect& rect) const { return Region::fromRects({rect}, whole_.width, whole_.height); }
  Region regionOf(const Boxes& boxes) const { return regionOfBoxes(boxes, whole_.width, whole_.height); }
  bool isIntact(const Box& box) const { return selected_.holds(regionOf(Boxes{box})); }

  bool keepsRim(const Region& shape) const {
    const Region rim = common(shape, shape.inverted().grownTo({{1, 0, 1}, {1, 0, 1}}));
    return selected_.shareOf(rim) >= kLeastOfRim;
  }

  /// Flipping a picture flips its selection too, and keeps its size.
  Boxes placed(const Boxes& remembered) const {
    const auto isInPlace = [this](const Box& box) { return box.kept || isIntact(box); };
    if (std::all_of(remembered.begin(), remembered.end(), isInPlace)) return remembered;
    Boxes best;
    std::ptrdiff_t most = -1;
    for (const int flips : {0, 1, 2, 3}) {
      Boxes boxes = remembered;
      for (Box& box : boxes) {
        if (flips % 2 == 1) box.rect.x = whole_.width - box.rect.x - box.rect.width;
        if (flips / 2 == 1) box.rect.y = whole_.height - box.rect.y - box.rect.height;
      }
      // A box that merely lies within something selected is no evidence.
      const std::ptrdiff_t fitting = std::count_if(boxes.begin(), boxes.end(), [this](const Box& box) {
        return isIntact(box) && !selected_.holds(regionOf(Boxes{box}).grownTo({{1, 0, 1}, {1, 0, 1}}));
      });
      if (fitting > most) std::tie(best, most) = std::pair(std::move(boxes), fitting);
    }
    return best;
  }

  Region stillSelected(const Region& covered) const {
    std::vector<Rect> rects;
    for (const Region& part : partsOf(covered)) {
      if (!selected_.holds(part) && !keepsRim(part)) continue;
      for (const Rect& rect : part.rects()) rects.push_back(rect);
    }
    return common(Region::Builder::unite(std::move(rects), whole_.width, whole_.height), pixels_);
  }

  /// One that was drawn in the place of an oval among `boxes` takes that out, with its label and its number.
  void hideEllipses(Boxes& boxes, const Region& covered) {
    Boxes intact;
    std::copy_if(boxes.begin(), boxes.end(), std::back_inserter(intact),
                 [this](const Box& box) { return isIntact(box); });
    const RegionMap explained(regionOf(intact).united(settled_));
    if (explained.holds(pixels_)) return;
    for (const Rect& bounds : ellipsesIn(pixels_, regionOf(boxes).united(covered))) {
      const Box drawn{bounds, "ellipse", {}, 0, 0, Shape::Oval};
      if (explained.holds(common(regionOf(Boxes{drawn}), pixels_))) continue;
      const auto earlier = std::find_if(boxes.begin(), boxes.end(), [&](const Box& box) {
        return box.shape == Shape::Oval && detect::overlapOf(outlineOf(box), bounds) >= 0.4 && !isIntact(box);
      });
      if (earlier == boxes.end()) {
        hidden_.push_back(drawn);
      } else {
        hidden_.push_back({bounds, earlier->label, {}, earlier->number, 0, Shape::Oval});
        boxes.erase(earlier);
      }
    }
  }

  bool isHidden(const Box& box, const RegionMap& settled) const {
    if (isIntact(box)) return true;
    if (box.kept || box.margin == 0) return false;
    const Region thing = regionOf(box.rect);
    return settled.holds(thing) ||
           (selected_.shareOf(thing) >= (box.shape == Shape::Oval ? kLeastOfFace : 1) &&
            keepsRim(regionOf(Boxes{box})));
  }

  /// coveringFor would take a rectangle that is drawn around a found box for the wish to keep that.
  bool surroundsHidden(const Rect& rect) const {
    return std::any_of(hidden_.begin(), hidden_.end(), [&rect](const Box& box) {
      return areaOf(detect::intersection(rect, box.rect)) >= 0.4 * areaOf(box.rect);
    });
  }

  /// A box in whose middle something is selected, such as the eyes, is forgotten, so that this can grow.
  void keep(const Boxes& others, const Region& unboxed) {
    if (others.empty()) return;
    const RegionMap added(rest_);
    const RegionMap left(unboxed);
    for (Box box : others) {
      const Region middle = regionOf(detect::withMargin(box.rect, -0.2));
      if (middle.empty() || (box.kept ? added : left).meets(middle)) continue;
      box.kept = true;
      if (box.score || !surroundsHidden(box.rect)) kept_.push_back(box);
    }
  }

  /// Keeps what was cut out of the hidden boxes' margins.
  void keepCuts() {
    Boxes withMargins;
    std::copy_if(hidden_.begin(), hidden_.end(), std::back_inserter(withMargins),
                 [](const Box& box) { return box.margin > 0; });
    const std::vector<Region> cuts = partsOf(without(regionOf(withMargins), pixels_.united(regionOf(kept_))));
    if (cuts.size() > kMostRects) return;
    for (const Region& cut : cuts) {
      const Rect rect = withFade(cut.bounds());
      if (!surroundsHidden(rect)) kept_.push_back({rect, "", {}, 0, 0, Shape::Rectangle, true});
    }
  }

  /// Widened on each side that is not selected, so that an oval does not fade on beyond its cut.
  Rect withFade(Rect cut) const {
    int fade = 0;
    for (const Box& box : hidden_) {
      const Rect oval = outlineOf(box);
      if (box.shape == Shape::Oval && detect::intersection(oval, cut).width > 0)
        fade = std::max({fade, oval.width / 4, oval.height / 4});
    }
    for (int step = 0; step < 4 * fade; ++step) {
      const auto [x, y, width, height] = cut;
      const std::array sides{Rect{x - 1, y, 1, height}, Rect{x, y - 1, width, 1},
                             Rect{x + width, y, 1, height}, Rect{x, y + height, width, 1}};
      const Region line = regionOf(sides[step % 4]);
      if (!line.empty() && !selected_.meets(line)) cut = hull(cut, line.bounds());
    }
    return cut;
  }

  /// Gives rectangles back what the boxes that overlap them have taken.
  Region withRectsCompleted(const Region& rest) const {
    const std::vector<Region> parts = partsOf(rest);
    if (parts.empty() || parts.size() > kMostRects) return rest;
    std::vector<Rect> rects = rest.rects();
    for (const Region& part : parts) {
      if (selected_.holds(regionOf(part.bounds()))) rects.push_back(part.bounds());
    }
    for (const Region& part : partsOf(pixels_)) {
      if (part.asRect() && !common(part, rest).empty()) rects.push_back(part.bounds());
    }
    return Region::Builder::unite(std::move(rects), whole_.width, whole_.height);
  }

  const Region& pixels_;
  Rect whole_;
  RegionMap selected_;
  Region settled_;  // Selected, and covered once before.
  Boxes hidden_;
  Boxes kept_;
  Region rest_;
};

}  // namespace

Covering coveringOfSelection(const Selection& selection, const Source& source, Form form, Notices& notices) {
  const Sorter sorter(selection, form == Form::Veiled && !selection.exact);
  Cover cover = sorter.hiding();
  cover.exactRects = selection.exact;

  // What the mask grows by goes into the outline, which gives way to what is kept.
  Cover growing = cover;
  growing.exactMask = selection.exact;
  Notices repeated;
  const Covering grown = coveringFor(growing, source, form, repeated);
  cover.outline = without(grown.masked, *cover.mask).united(without(sorter.settled(), grown.region));

  cover.boxes.insert(cover.boxes.end(), sorter.kept().begin(), sorter.kept().end());
  number(cover.boxes);
  std::sort(cover.boxes.begin(), cover.boxes.end(),
            [](const Box& a, const Box& b) { return a.number < b.number; });
  Covering covering = coveringFor(cover, source, form, notices);
  covering.add(without(selection.pixels, covering.region));
  return covering;
}

}  // namespace chaoscrypt::job
