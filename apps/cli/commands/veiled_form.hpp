// What encrypt --veil adds.
#pragma once

#include <optional>

#include "batch/batch.hpp"
#include "batch/output_choice.hpp"
#include "chaoscrypt/veiled.hpp"
#include "credits/public_fields.hpp"
#include "imageio/shown_copy.hpp"

namespace chaoscrypt::apps::cli {

class VeiledForm {
 public:
  static Options options();
  /// None without --veil.
  static std::optional<VeiledForm> from(const Arguments& arguments);

  bool hasSidecar() const { return sidecar_; }
  /// `picture` was read from `source`, whose path and mark are in the options.
  VeiledFiles make(const Sealer& sealer, const InputFile& source, imageio::Picture picture,
                   const Output& output, VeilOptions options) const;
  /// What its sender must know of an output, lest the original be lost.
  std::string advice(const std::string& name) const;
  /// Equal for two runs only if they ask for the same.
  std::string identity() const;

 private:
  imageio::ShownOptions shown_;
  credits::PublicFields public_;
  bool sidecar_ = false;
};

/// Writes a picture, and its sidecar if it has one. `sealed` judges a file in the place of the one that holds
/// the sealed part.
void writeVeiled(Batch& batch, const Job& job, const std::string& path, const VeiledFiles& files,
                 const Batch::Existing& sealed);

}  // namespace chaoscrypt::apps::cli
