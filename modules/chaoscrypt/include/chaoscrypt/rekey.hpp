// Gives a cipher image new keys. veiled.hpp has the call for that form.
#pragma once

#include "chaoscrypt/keyring.hpp"

namespace chaoscrypt {

struct Rekeyed {
  Image image;
  Form form = Form::Exact;  ///< Of the outer layer.
  int layers = 0;           ///< Those that have the new keys.
  int layersKept = 0;       ///< Those inside them, of which the old keys do not open the outermost.
};

/// Gives new keys to what is encrypted within a layer's attachments, and returns the layers that keep theirs.
using RekeyAttachments = std::function<int(Attachments&)>;

/// Encrypts the outer layer afresh, and each layer inside it that `old` opens too. Regions, attachments, the
/// scheme and uncovered pixels stay, and a robust layer is not compressed again. Nothing is salvaged.
Rekeyed rekey(const Keyring& old, const Sealer& sealer, ConstImageView cipher,
              const DecryptOptions& options = {}, const RekeyAttachments& within = {});

}  // namespace chaoscrypt
