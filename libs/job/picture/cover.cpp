#include "job/picture/cover.hpp"

#include <algorithm>
#include <set>

#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/ovals.hpp"
#include "chaoscrypt/region_text.hpp"
#include "imageio/orientation.hpp"
#include "job/keeping.hpp"

namespace chaoscrypt::job {
namespace {

using detect::Box;
using detect::Shape;
using Kind = Notice::Kind;

/// Turns boxes into pixels of one picture.
class Layout {
 public:
  Layout(const imageio::Picture& picture, Form form, bool exact)
      : picture_(picture),
        whole_{0, 0, picture.info().width, picture.info().height},
        form_(form),
        exact_(exact) {}

  Region unite(const std::vector<Rect>& rects) const {
    std::vector<Rect> inside;
    for (const Rect& rect : rects) {
      if (const Rect part = detect::intersection(rect, whole_); part.width > 0) inside.push_back(part);
    }
    return Region::Builder::unite(std::move(inside), whole_.width, whole_.height);
  }

  /// With their margins, and not grown.
  Region outlinesOf(const std::vector<Box>& boxes) const {
    std::vector<Rect> rects;
    std::vector<Rect> ovals;
    for (const Box& box : boxes) (box.shape == Shape::Oval ? ovals : rects).push_back(outlineOf(box));
    return unite(rects).united(regionOfOvals(ovals, whole_.width, whole_.height));
  }

  /// All that hiding these boxes covers.
  Region reachOf(const std::vector<Box>& boxes) const {
    if (exact_) return outlinesOf(boxes);
    std::vector<Box> ovals;
    std::vector<Box> loose;
    std::vector<Box> tight;
    for (const Box& box : boxes)
      (box.shape == Shape::Oval ? ovals : isFace(box) ? loose : tight).push_back(box);
    // A face's margin stands in for the blocks of a grid that is not known, and an oval's for any.
    const Region round = outlinesOf(ovals);
    return grownInPicture(outlinesOf(tight), picture_.image.view(), picture_.grid)
        .united(outlinesOf(loose).grownTo(picture_.grid))
        .united(form_ == Form::Veiled ? round : round.grownTo(coarsened(picture_.grid)));
  }

  /// What of that stays hidden even where something is kept: all but the margins.
  Region coreOf(std::vector<Box> boxes) const {
    std::vector<Rect> faces;
    for (Box& box : boxes) {
      if (box.shape == Shape::Oval && box.margin > 0) faces.push_back(box.rect);
      box.margin = 0;
    }
    return reachOf(boxes).united(unite(faces));
  }

  Region maskOf(const Cover& cover) const {
    if (!cover.mask) return unite({});
    requireFit(*cover.mask, "mask");
    if (cover.exactMask) return *cover.mask;
    const Region snapped = cover.mask->grownTo(coarsened(picture_.grid));
    return picture_.grid.isPixels() ? grownInPicture(snapped, picture_.image.view(), picture_.grid) : snapped;
  }

  void requireFit(const Region& region, const std::string& name) const {
    if (region.imageWidth() == whole_.width && region.imageHeight() == whole_.height) return;
    throw Error(ErrorCode::BadArgument,
                "the " + name + " is " + sidesText(region.imageWidth(), region.imageHeight()) +
                    ", and the picture is " + sidesText(whole_.width, whole_.height) + " as displayed.");
  }

 private:
  /// Box file 1 has a found face's margin in its rectangle.
  static bool isFace(const Box& box) { return box.label == "face" && box.score; }

  const imageio::Picture& picture_;
  Rect whole_;
  Form form_;
  bool exact_;
};

/// Returns whether the whole picture is to be hidden.
bool search(const Cover& cover, const Source& source, std::vector<Box>& boxes, Notices& notices) {
  const std::vector<Box> found = cover.search(source, notices);
  if (!found.empty()) {
    std::vector<std::string> labels;
    std::set<std::string> absent(cover.sought.begin(), cover.sought.end());
    for (const Box& box : found) {
      labels.push_back(box.label);
      absent.erase(box.label);
      const auto isSame = [&box](const Box& other) {
        return other.rect == box.rect && other.number == box.number && other.label == box.label;
      };
      if (std::none_of(cover.boxes.begin(), cover.boxes.end(), isSame)) boxes.push_back(box);
    }
    notices.push_back({Kind::Found, labels});
    if (!absent.empty()) notices.push_back({Kind::NotFound, {absent.begin(), absent.end()}});
    return false;
  }
  if (cover.ifNone == IfNone::Fail) {
    throw FileError(source.name(), "nothing was found, so it is not written.", ErrorCode::System,
                    Remedy::PassOrHideWhole);
  }
  const bool anyGiven = !cover.rects.empty() || !boxes.empty() || cover.mask || cover.outline;
  notices.push_back({cover.ifNone == IfNone::Whole ? Kind::AllHidden
                     : anyGiven                    ? Kind::OnlyGivenHidden
                                                   : Kind::NothingHidden});
  return cover.ifNone == IfNone::Whole;
}

/// Marks the boxes that a person has meant to keep, and adds the typed rectangles.
void addTyped(const Cover& cover, std::vector<Box>& boxes) {
  const auto isFound = [](const Box& box) { return box.score.has_value(); };
  std::vector<Rect> drawn;
  for (const Box& box : boxes) {
    if (box.kept && !isFound(box)) drawn.push_back(box.rect);
  }
  for (Box& box : boxes) {
    const auto means = [&box](const Rect& kept) { return isMeant(box, kept); };
    box.kept = box.kept || std::any_of(cover.keep.begin(), cover.keep.end(), means) ||
               (isFound(box) && std::any_of(drawn.begin(), drawn.end(), means));
  }
  for (const std::vector<Rect>* typed : {&cover.rects, &cover.keep}) {
    for (const Rect& rect : *typed) {
      if (rect.width > 0 && rect.height > 0)
        boxes.push_back({rect, "", {}, 0, 0, Shape::Rectangle, typed == &cover.keep});
    }
  }
  number(boxes);
}

/// Takes what is kept out of the margins and the outline.
void spare(const std::vector<Box>& kept, const std::vector<Box>& hidden, const Layout& layout,
           Covering& covering, Notices& notices) {
  const Region firm = layout.coreOf(hidden).united(covering.masked);
  covering.clear = without(layout.outlinesOf(kept), without(firm, covering.region.inverted()));
  covering.region = without(covering.region, covering.clear);

  Notice stays{Kind::Kept};
  std::vector<Box> things = kept;
  for (Box& box : things) {
    stays.parts.push_back(std::to_string(box.number));
    box.margin = 0;
  }
  notices.push_back(stays);
  const Region cut = without(layout.outlinesOf(things), covering.clear);
  if (cut.empty()) return;
  Notice& overlap = notices.emplace_back(Notice{Kind::KeptIsCut});
  const std::vector<Rect> runs = cut.rects();
  for (const Box& box : hidden) {
    const auto meets = [&](const Rect& run) { return detect::intersection(run, box.rect).width > 0; };
    if (std::any_of(runs.begin(), runs.end(), meets)) overlap.parts.push_back(std::to_string(box.number));
  }
}

void tellOfTraces(const Cover& cover, const imageio::Picture& picture, Notices& notices) {
  if (imageio::xmpAsksForTurn(picture.metadata)) notices.push_back({Kind::XmpAsksForTurn});
  if (!picture.grid.isPixels() && (cover.exactRects || (cover.mask && cover.exactMask && !cover.outline)))
    notices.push_back({Kind::CutBlocks});
  if (picture.predicted) notices.push_back({Kind::FaintTraces});
}

}  // namespace

std::string Cover::identity() const {
  std::string text = {exactRects ? 'r' : '-', exactMask ? 'm' : '-'};
  for (const Rect& rect : rects) text += ' ' + rectText(rect);
  for (const Rect& rect : keep) text += '-' + rectText(rect);
  for (const Rect& rect : mask ? mask->rects() : std::vector<Rect>()) text += ';' + rectText(rect);
  return search ? text + '\n' + std::to_string(static_cast<int>(ifNone)) + searchIdentity : text;
}

void Covering::add(const Region& more) {
  if (more.empty()) return;
  region = region.united(more);
  masked = masked.united(more);
  clear = without(clear, more);
}

void number(std::vector<Box>& boxes) {
  int last = 0;
  for (const Box& box : boxes) last = std::max(last, box.number);
  std::set<int> taken{0};
  for (Box& box : boxes) {
    if (!taken.insert(box.number).second) box.number = ++last;
  }
}

Covering coveringFor(const Cover& cover, const Source& source, Form form, Notices& notices) {
  const imageio::Picture& picture = source.picture;
  const auto& [width, height, format] = picture.info();
  const Layout layout(picture, form, cover.exactRects);
  for (const std::vector<Rect>* typed : {&cover.rects, &cover.keep}) regionWithin(*typed, width, height);
  if (cover.outline) layout.requireFit(*cover.outline, "outline");

  Covering covering{{}, {}, layout.unite({}), cover.boxes, layout.maskOf(cover), {}, cover.exactRects};
  const bool hidesAll = cover.search ? search(cover, source, covering.boxes, notices) : cover.namesNothing();
  covering.outline = hidesAll ? Region::whole(width, height) : cover.outline.value_or(layout.unite({}));
  addTyped(cover, covering.boxes);

  std::vector<Box> hidden;
  std::vector<Box> kept;
  for (const Box& box : covering.boxes) {
    (box.kept ? kept : hidden).push_back(box);
    if (!box.kept && box.shape == Shape::Oval) covering.ovals.push_back({outlineOf(box)});
  }
  covering.region = layout.reachOf(hidden).united(covering.masked).united(covering.outline);
  if (!kept.empty()) spare(kept, hidden, layout, covering, notices);
  if (!covering.region.empty() && !covering.region.isWhole()) tellOfTraces(cover, picture, notices);
  // An inner layer's footer is locked with it. What passes in clear needs no lock, and a picture on a GPU has
  // no footer.
  if (!picture.onDevice && (form == Form::Veiled || (form == Form::Exact && !covering.region.empty())))
    covering.add(without(withFooters(covering.region, picture.image.view()), covering.region));
  return covering;
}

}  // namespace chaoscrypt::job
