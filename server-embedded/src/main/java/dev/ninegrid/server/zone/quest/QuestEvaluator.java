package dev.ninegrid.server.zone.quest;

import dev.ninegrid.api.Quest;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.replication.ReplicatedValue;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Calls the rules' quest functions for each player: before their first frame, after their attributes or items have
 * changed, and once a second for whatever else the functions read. It keeps nothing that would have to be saved.
 */
public final class QuestEvaluator {
    /** Bounds the cost of a rule that changes every player in every frame. The rest wait for at most a second. */
    private static final int MAX_CHANGED_PLAYERS_IN_FRAME = 100;

    private final ZoneContext context;
    private final ZonePlayers players;
    private final GoalLocator goals;
    private boolean hadQuests;

    public QuestEvaluator(ZoneContext context, ZonePlayers players) {
        this.context = context;
        this.players = players;
        goals = new GoalLocator(context);
    }

    /** Call before each frame, so that the frame which shows a change also shows the quest's next step. */
    public void update() {
        if (context.game().rules().quests().isEmpty()) {
            if (hadQuests) {
                players.all().forEach(player -> player.view().quests().set(Wire.Quests.getDefaultInstance()));
            }
            hadQuests = false;
            return;
        }
        hadQuests = true;
        int budget = MAX_CHANGED_PLAYERS_IN_FRAME;
        for (ZonePlayer player : players.all()) {
            PlayerEntity entity = player.entity();
            ReplicatedValue<Wire.Quests> sent = player.view().quests();
            if (!player.isAway()
                    && (!sent.hasBeenSet()
                            || (context.frame() + entity.id()) % FrameRate.PER_SECOND == 0
                            || (entity.areQuestsStale() && budget-- > 0))) {
                sent.set(evaluate(entity, sent.get()));
                entity.markQuestsFresh();
            }
        }
    }

    /** A function that fails contributes nothing, and the others still count. */
    private Wire.Quests evaluate(PlayerEntity player, Wire.Quests before) {
        var all = new ArrayList<Wire.Quest>();
        for (RuleSet.QuestSource source : context.game().rules().quests()) {
            var found = new ArrayList<Wire.Quest>();
            Handler<PlayerEntity> call = new Handler<>(source.id(), same -> {
                List<Quest> quests = ApiArguments.require(source.code().apply(player), "A list of quests");
                if (context.transaction().hasChanges()) {
                    throw new IllegalStateException(
                            "A quest function may only read, since it is called again and again."
                                    + " Make the change in the handler of an action or an event.");
                }
                if (all.size() + quests.size() > Protocol.MAX_QUESTS) {
                    throw new IllegalStateException(
                            "A player may have " + Protocol.MAX_QUESTS + " quests at a time. Return fewer.");
                }
                quests.forEach(quest -> found.add(encode(ApiArguments.require(quest, "A quest"), player, before)));
            });
            if (context.dispatcher().run(call, player, () -> "the quest list", player)) {
                all.addAll(found);
            }
        }
        warnOfRepeatedTitles(all);
        return Wire.Quests.newBuilder().addAllList(all).build();
    }

    /** Clients tell quests apart by their titles, so two of one title would share the arrow and the highlight. */
    private void warnOfRepeatedTitles(List<Wire.Quest> quests) {
        var titles = new HashSet<String>();
        for (Wire.Quest quest : quests) {
            if (!titles.add(quest.getTitle())) {
                context.dispatcher()
                        .warn(
                                "quest titles",
                                "a player has two quests with the title '%s'. Give each its own."
                                        .formatted(quest.getTitle()));
            }
        }
    }

    private Wire.Quest encode(Quest quest, PlayerEntity player, Wire.Quests before) {
        var wire = Wire.Quest.newBuilder()
                .setTitle(UntrustedText.clean(quest.title()))
                .setStep(UntrustedText.clean(quest.step()))
                .setOffer(quest.isOffer());
        Wire.Quest previous = before.getListList().stream()
                .filter(old -> old.getTitle().equals(wire.getTitle()))
                .findFirst()
                .orElse(Wire.Quest.getDefaultInstance());
        goals.locate(quest, player, previous, wire);
        return wire.build();
    }
}
