// CSW, Ramsoft's Compressed Square Wave, versions 1 and 2: the number of samples in each pulse.
#pragma once

#include "media/recording.hpp"
#include "support/binary.hpp"

namespace tricycle::media {

bool is_csw(ByteView file);
Recording parse_csw(ByteView file);
Bytes csw_of(const Recording& recording);

/// What follows the header, in a CSW file or in a TZX's block.
Recording read_csw_pulses(ByteReader in, u32 rate, u8 compression);

}  // namespace tricycle::media
