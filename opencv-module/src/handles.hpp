#pragma once

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/key.hpp"
#include "guard.hpp"
#include "opencv2/chaoscrypt/envelope.hpp"
#include "opencv2/chaoscrypt/key.hpp"

/// Between the public value types and the engine's. An empty one is refused.
namespace cv::chaoscrypt {

const engine::Key& unwrap(const Key& key);
const engine::Envelope& unwrap(const Envelope& envelope);
Envelope wrap(engine::Envelope envelope);

}  // namespace cv::chaoscrypt
