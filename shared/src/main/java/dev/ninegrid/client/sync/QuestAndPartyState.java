package dev.ninegrid.client.sync;

import dev.ninegrid.client.PartyMember;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.List;
import java.util.Optional;

/**
 * The player's quest list and party, both decoded and as they were sent, which a keyframe needs.
 *
 * @param self the id of the player's own unit
 */
public record QuestAndPartyState(
        int self, Wire.Quests sentQuests, List<QuestEntry> quests, Wire.Party sentParty, List<PartyMember> party) {
    private static final int MAX_MEMBERS = 8;

    static final QuestAndPartyState NONE = new QuestAndPartyState(
            0, Wire.Quests.getDefaultInstance(), List.of(), Wire.Party.getDefaultInstance(), List.of());

    QuestAndPartyState after(Wire.Frame header) {
        QuestAndPartyState base = header.hasEpoch()
                ? new QuestAndPartyState(
                        header.getEpoch().getUnit(), NONE.sentQuests, List.of(), NONE.sentParty, List.of())
                : this;
        if (!header.hasQuests() && !header.hasParty()) {
            return base;
        }
        return new QuestAndPartyState(
                base.self,
                header.hasQuests() ? header.getQuests() : base.sentQuests,
                header.hasQuests() ? decode(header.getQuests()) : base.quests,
                header.hasParty() ? header.getParty() : base.sentParty,
                header.hasParty() ? decode(header.getParty(), base.self) : base.party);
    }

    private static List<QuestEntry> decode(Wire.Quests quests) {
        return quests.getListList().stream()
                .limit(Protocol.MAX_QUESTS)
                .map(quest -> new QuestEntry(
                        UntrustedText.clean(quest.getTitle()),
                        UntrustedText.clean(quest.getStep()),
                        quest.getOffer(),
                        quest.hasGoal() ? Optional.of(WorldCodec.decodePosition(quest.getGoal())) : Optional.empty(),
                        quest.getUnit(),
                        UntrustedText.clean(quest.getMap())))
                .toList();
    }

    /** Leaves out the player's own unit. */
    private static List<PartyMember> decode(Wire.Party party, int self) {
        return party.getMembersList().stream()
                .filter(member -> member.getUnit() != self)
                .limit(MAX_MEMBERS)
                .map(member -> new PartyMember(
                        UntrustedText.clean(member.getName()),
                        member.getAway(),
                        UntrustedText.clean(member.getMap()),
                        member.getUnit(),
                        member.hasPosition()
                                ? Optional.of(WorldCodec.decodePosition(member.getPosition()))
                                : Optional.empty(),
                        AttributeCodec.decode(member.getAttributesMap())))
                .toList();
    }
}
