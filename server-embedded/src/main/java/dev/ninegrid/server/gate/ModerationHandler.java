package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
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

    /** Call on the control thread. The result is a message for the moderator, or a failure with the reason. */
    CompletableFuture<UserMessage> execute(Identity moderator, Wire.Moderate request) {
        return refuseIfLongerNameIsOn(request)
                .thenComposeAsync(unambiguous -> whichBeginningsAreOnline(UntrustedText.clean(request.getName())), loop)
                .thenCompose(online -> realm.authorize(moderator, request, online))
                .thenComposeAsync(
                        target -> request.getKind() == Wire.Moderate.Kind.MUTE
                                ? world.muteChanged(target.name())
                                        .thenApply(isOn -> muteMessage(target, request.getMinutes(), isOn))
                                : kick(moderator, target, request.getKind() == Wire.Moderate.Kind.BAN),
                        loop);
    }

    /** Looks up the name, and then the name without its last word, and so on. */
    private CompletableFuture<Map<String, Boolean>> whichBeginningsAreOnline(String name) {
        var lookups = new LinkedHashMap<String, CompletableFuture<Optional<Identity>>>();
        for (int end = name.length(); end > 0; end = name.lastIndexOf(' ', end - 1)) {
            // A ban must be stored even while a cluster has no coordinator to ask.
            lookups.computeIfAbsent(
                    name.substring(0, end).strip(),
                    beginning -> world.holderOf(beginning).exceptionally(failure -> Optional.empty()));
        }
        return CompletableFuture.allOf(lookups.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    var online = new LinkedHashMap<String, Boolean>();
                    lookups.forEach((beginning, holder) ->
                            online.put(beginning, holder.join().isPresent()));
                    return online;
                });
    }

    /** "/mute Bot 7" must not mute Bot for seven minutes while Bot 7 is playing. */
    private CompletableFuture<Void> refuseIfLongerNameIsOn(Wire.Moderate request) {
        if (!request.getUnquoted()) {
            return CompletableFuture.completedFuture(null);
        }
        String name = UntrustedText.clean(request.getName());
        return world.holderOf(name + " " + request.getMinutes())
                .thenAccept(holder -> holder.ifPresent(longer -> {
                    throw RequestRefusedException.invalid(UserMessage.of(
                            "That could be for '%1$s' or for '%2$s'. Put the name in quotes: /mute \"%2$s\" ...",
                            name, longer.name()));
                }));
    }

    private CompletableFuture<UserMessage> kick(Identity moderator, RealmLink.ResolvedName target, boolean ban) {
        String name = target.name();
        UserMessage reason = ban
                ? UserMessage.of("%s has banned you from this server.", moderator.name())
                : UserMessage.of("%s has kicked you from this server.", moderator.name());
        return world.kick(KickFilter.anyone(ModerationTarget.name(name)), ban ? Code.BANNED : Code.KICKED, reason)
                .thenApply(gone -> {
                    if (gone.isEmpty() && !ban) {
                        throw RequestRefusedException.invalid(
                                UserMessage.of("Nobody who can be kicked is called '%s'. Check the spelling.", name));
                    }
                    return gone.isEmpty() && !target.known()
                            ? UserMessage.of(
                                    "Nobody called '%s' is online or has an account, so only that name is banned. Check the spelling.",
                                    name)
                            : UserMessage.EMPTY;
                });
    }

    private static UserMessage muteMessage(RealmLink.ResolvedName target, int minutes, boolean isOn) {
        String name = target.name();
        UserMessage span = minutes == 1 ? UserMessage.of("1 minute") : UserMessage.of("%d minutes", minutes);
        if (minutes == 0) {
            return target.known()
                    ? UserMessage.of("%s may speak again.", name)
                    : UserMessage.of(
                            "Nobody called '%s' is muted, is online or has an account. Check the spelling.", name);
        }
        return isOn
                ? UserMessage.of("Muted %s for %s.", name, span)
                : UserMessage.sentences(
                        UserMessage.of(
                                "Nobody called '%s' is on this game server, but that name is muted here for %s.",
                                name, span),
                        name.contains("@")
                                ? UserMessage.of("Give a name without its @SERVER; other servers' players are for their"
                                        + " moderators.")
                                : UserMessage.EMPTY);
    }
}
