#include "opencv2/chaoscrypt/inspect.hpp"

#include "arrays.hpp"
#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/robust.hpp"
#include "handles.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {
namespace {

Inspection inspectionFrom(const engine::Inspection& found) {
  Inspection result;
  result.version = found.version;
  result.scheme = static_cast<int>(found.scheme);
  result.size = {found.image.width, found.image.height};
  result.pixelFormat = found.image.format.name();
  for (const engine::SlotInfo& slot : found.slots) result.slots.push_back(static_cast<int>(slot.type));
  result.region = rectsOf(found.region);
  result.layers = found.layers;
  result.footerRows = found.footerRows;
  result.robust = found.form == engine::Form::Robust;
  return result;
}

}  // namespace

Inspection::Inspection() : version(0), scheme(0), layers(0), footerRows(0), robust(false) {}

bool isEncrypted(InputArray image) {
  return guard("isEncrypted", [&] { return engine::isEncrypted(Source(image, false).onHost()); });
}

Inspection inspect(InputArray image) {
  return guard("inspect", [&] { return inspectionFrom(engine::inspect(Source(image, false).onHost())); });
}

Inspection inspectEnvelope(const Envelope& envelope) {
  return guard("inspectEnvelope", [&] { return inspectionFrom(engine::inspect(unwrap(envelope))); });
}

bool haveRobust() {
  return engine::haveRobust();
}

bool haveGpu() {
  return engine::cuda::haveGpu();
}

String whyNoGpu() {
  return engine::cuda::whyNoGpu();
}

}  // namespace cv::chaoscrypt
