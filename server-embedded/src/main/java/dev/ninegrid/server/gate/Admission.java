package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.PeerConnection;

/** A connection whose ticket has been redeemed, with the keys for its downloads. */
record Admission(
        ZoneMessage.Join join, PeerConnection peer, ByteString filesKey, ByteString artKey, ByteString soundsKey) {
    int id() {
        return join.connection().id();
    }

    Identity identity() {
        return join.identity();
    }
}
