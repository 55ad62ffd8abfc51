#pragma once

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt {

/// The text of a file that an editor saved, as UTF-8. A byte order mark is removed, and marks UTF-16 as such.
SecretBytes decodeTypedText(ByteSpan contents);

/// Unicode form NFC. Throws BadArgument for bytes that are not UTF-8.
SecretBytes composeUnicode(ByteSpan text);

}  // namespace chaoscrypt
