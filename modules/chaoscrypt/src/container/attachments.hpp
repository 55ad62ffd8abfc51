#pragma once

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/envelope.hpp"

namespace chaoscrypt {

/// One padded block, whose size tells little about its contents. Empty without attachments.
SecretBytes encodeAttachments(const Attachments& attachments);
Attachments decodeAttachments(ByteSpan block);

}  // namespace chaoscrypt
