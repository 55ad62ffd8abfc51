#include "detect/networks/object_network.hpp"

namespace chaoscrypt::detect::networks {
namespace {

/// Whether `thing` comes near an edge of `view` that lies within the picture.
bool isCut(const Rect& thing, const Rect& view, const ImageInfo& picture) {
  const int near = std::max(view.width, view.height) / 100;
  const Rect around{thing.x - near, thing.y - near, thing.width + 2 * near, thing.height + 2 * near};
  return !(intersection(around, view) == intersection(around, {0, 0, picture.width, picture.height}));
}

}  // namespace

std::vector<Sighting> ObjectNetwork::look(ConstImageView bgr, const Rect& rect,
                                          const std::vector<std::size_t>& kinds, double threshold,
                                          std::optional<Colours> colours) const {
  Input input = layout_.input();
  input.colours = colours.value_or(input.colours);
  const View view = View::fitted(rect, input.width, input.height);
  std::vector<Sighting> sightings;
  for (const auto& [edges, score, kind] :
       layout_.rowsOf(session_->run(inputFor(bgr, view, input))[0], kinds, threshold)) {
    const Rect thing = view.inPicture(edges[0], edges[1], edges[2], edges[3]);
    if (thing.width > 0) sightings.push_back({thing, score, kind, isCut(thing, rect, bgr.info)});
  }
  return sightings;
}

}  // namespace chaoscrypt::detect::networks
