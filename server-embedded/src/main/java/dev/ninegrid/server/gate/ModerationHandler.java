package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.server.store.admin.ModerationTarget;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Carries out a moderator's kick, ban or mute, once the realm has allowed it. */
final class ModerationHandler {
    private final RealmLink realm;

    private final WorldLink world;
    private final Executor loop;

    ModerationHandler(RealmLink realm, WorldLink world, Executor loop) {
        this.realm = realm;

        this.world = world;
        this.loop = loop;
    }

    /** Completes on the gate's thread with a message for the moderator, or fails with the reason for refusal. */
    CompletableFuture<String> execute(Identity moderator, Wire.Moderate request) {

        return refuseIfLongerNameIsOn(request)
                .thenCompose(unambiguous -> realm.authorize(moderator, request))
                .thenComposeAsync(
                        name -> request.getKind() == Wire.Moderate.Kind.MUTE
                                ? world.muteChanged(name)
                                        .thenApply(isOn -> muteMessage(name, request.getMinutes(), isOn))
                                : kick(moderator, name, request.getKind() == Wire.Moderate.Kind.BAN),
                        loop)
                .whenCompleteAsync((sentence, failure) -> {}, loop);
    }

    /** "/mute Bot 7" must not mute Bot for seven minutes while Bot 7 is playing. */
    private CompletableFuture<Void> refuseIfLongerNameIsOn(Wire.Moderate request) {
        if (!request.getUnquoted()) {
            return CompletableFuture.completedFuture(null);
        }
        String name = PlayerText.clean(request.getName());
        return world.holderOf(name + " " + request.getMinutes())
                .thenAccept(holder -> holder.ifPresent(longer -> {
                    throw RequestRefusedException.invalid(
                            "That could be for '%1$s' or for '%2$s'. Put the name in quotes: /mute \"%2$s\" ..."
                                    .formatted(name, longer.name()));
                }));
    }

    private CompletableFuture<String> kick(Identity moderator, String name, boolean ban) {
        String reason = "%s has %s you from this server.".formatted(moderator.name(), ban ? "banned" : "kicked");
        return world.kick(KickFilter.anyone(ModerationTarget.name(name)), ban ? Code.BANNED : Code.KICKED, reason)
                .thenApply(gone -> {
                    if (gone.isEmpty() && !ban) {
                        throw RequestRefusedException.invalid(
                                "Nobody who can be kicked is called '" + name + "'. Check the spelling.");
                    }
                    return "";
                });
    }

    private static String muteMessage(String name, int minutes, boolean isOn) {
        String span = minutes + (minutes == 1 ? " minute." : " minutes.");
        if (minutes == 0) {
            return name + " may speak again.";
        }
        return isOn
                ? "Muted " + name + " for " + span
                : "Nobody called '" + name + "' is on this game server, but that name is muted here for " + span
                        + (name.contains("@")
                                ? " Give a name without its @SERVER; other servers' players are for their moderators."
                                : "");
    }
}
