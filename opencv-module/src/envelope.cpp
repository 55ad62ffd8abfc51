#include "handles.hpp"

namespace cv::chaoscrypt {

struct Envelope::Impl {
  engine::Envelope envelope;
};

const engine::Envelope& unwrap(const Envelope& envelope) {
  if (envelope.empty()) refuseArgument("the envelope is empty.");
  return envelope.impl->envelope;
}

Envelope wrap(engine::Envelope envelope) {
  Envelope wrapped;
  wrapped.impl = std::make_shared<const Envelope::Impl>(Envelope::Impl{std::move(envelope)});
  return wrapped;
}

Envelope::Envelope() = default;

Envelope Envelope::fromBytes(const std::vector<uchar>& bytes) {
  return guard("Envelope::fromBytes", [&] { return wrap(engine::Envelope::parse(bytes)); });
}

std::vector<uchar> Envelope::toBytes() const {
  return guard("Envelope::toBytes", [this] { return unwrap(*this).serialize(); });
}

bool Envelope::empty() const {
  return !impl;
}

}  // namespace cv::chaoscrypt
