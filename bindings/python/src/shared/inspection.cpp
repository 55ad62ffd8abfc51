// What anyone can read from a cipher image, as Python's own values.
#include "shared/shared.hpp"

namespace chaoscrypt::python {

std::vector<Box> boxesOf(const Region& region) {
  std::vector<Box> boxes;
  for (const auto& [x, y, width, height] : region.rects()) boxes.emplace_back(x, y, width, height);
  return boxes;
}

nb::object inspectionOf(const Inspection& found) {
  const nb::module_ results = nb::module_::import_("chaoscrypt.results");
  nb::list slots;
  for (const auto& [type, cost] : found.slots)
    slots.append(results.attr("Slot")(nameOf(type),
                                      type == SlotType::Passphrase ? std::optional(cost) : std::nullopt));
  const auto format = found.form == Form::Veiled ? std::nullopt : std::optional(found.image.format.name());
  return results.attr("Inspection")(factsOf(found.form).name, found.version, factsOf(found.scheme).name,
                                    found.image.width, found.image.height, format, slots,
                                    boxesOf(found.region), found.region.pixelCount(), found.attachmentBytes,
                                    found.layers, found.footerRows);
}

}  // namespace chaoscrypt::python
