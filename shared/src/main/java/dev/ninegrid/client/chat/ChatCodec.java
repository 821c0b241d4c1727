package dev.ninegrid.client.chat;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.MapInfo;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Converts between the chat's wire messages and the types that programs see. */
final class ChatCodec {
    private static final Pattern HERE = Pattern.compile("\\[ *here *]", Pattern.CASE_INSENSITIVE);

    /** Scripts that are written without spaces, in which a mentioned name may touch the words next to it. */
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

    private static final String WORD_CHARACTER = "[\\p{L}\\p{N}_&&[^" + UNSPACED + "]]";

    private final Wire.ChatLine.Name self;
    private final Pattern mention;

    ChatCodec(Wire.ChatWelcome welcome) {
        self = Wire.ChatLine.Name.newBuilder()
                .setName(welcome.getName())
                .setServer(welcome.getServer())
                .build();
        String name = UntrustedText.clean(welcome.getName());
        mention = Pattern.compile(
                "(?:(?<!%1$s)|(?=[%2$s]))%3$s(?:(?!%1$s)|(?<=[%2$s]))"
                        .formatted(WORD_CHARACTER, UNSPACED, Pattern.quote(name)),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    ChatLine decode(Wire.ChatLine line) {
        List<ChatLine.Part> parts =
                line.getPartsList().stream().map(ChatCodec::decode).toList();
        boolean own = line.getFrom().equals(self);
        return new ChatLine(
                UntrustedText.clean(line.getChannel()),
                label(line.getFrom()),
                label(line.getTo()),
                parts,
                Instant.ofEpochMilli(line.getTimeMs()),
                own,
                line.getEarlier(),
                line.hasFrom()
                        && !own
                        && parts.stream()
                                .anyMatch(part -> part instanceof ChatLine.PlainText
                                        && mention.matcher(part.text()).find()));
    }

    /**
     * Returns the name to display. A name that contains an @ always gets its server appended, so that it cannot be
     * mistaken for a player of another server.
     */
    private String label(Wire.ChatLine.Name who) {
        boolean bare = who.getServer().isEmpty()
                || (who.getServer().equals(self.getServer())
                        && !UntrustedText.nameKey(who.getName()).contains("@"));
        return UntrustedText.clean(bare ? who.getName() : who.getName() + "@" + who.getServer());
    }

    private static ChatLine.Part decode(Wire.ChatPart part) {
        String text = UntrustedText.printable(part.getText());
        Wire.Circle invitation = part.getInvitation();
        if (part.hasItem()) {
            return new ChatLine.ItemLink(text, UntrustedText.clean(part.getItem()));
        }
        if (part.hasPlace()) {
            Wire.ChatPart.Place place = part.getPlace();
            Wire.Point point = place.getPoint();
            return new ChatLine.PlaceLink(
                    text,
                    UntrustedText.clean(place.getMap()),
                    UntrustedText.clean(place.getMapTitle().isEmpty() ? place.getMap() : place.getMapTitle()),
                    Position.ofTiles(
                            (double) point.getX() / Position.PER_TILE, (double) point.getY() / Position.PER_TILE));
        }
        if (part.hasInvitation() && invitation.getKind() != Wire.Circle.Kind.UNRECOGNIZED) {
            return new ChatLine.Invitation(
                    text,
                    new ChatCommand.ManageGroup(
                            ChatCommand.GroupKind.valueOf(invitation.getKind().name()),
                            ChatCommand.GroupAction.JOIN,
                            UntrustedText.clean(invitation.getName()),
                            ""));
        }
        return new ChatLine.PlainText(UserMessageCodec.textOf(part));
    }

    static List<ChatStatus.ChannelEntry> decode(Wire.ChatChannels channels) {
        return channels.getListList().stream()
                .map(channel -> new ChatStatus.ChannelEntry(
                        UntrustedText.clean(channel.getName()), UntrustedText.clean(channel.getTitle())))
                .toList();
    }

    /**
     * Encodes a command. It checks every length first, because the service disconnects a client whose message is too
     * large.
     */
    static Wire.ChatRequest.Builder encode(ChatCommand command, Optional<View> view) throws ClientException {
        var request = Wire.ChatRequest.newBuilder();
        if (command instanceof ChatCommand.Say say) {
            return request.setSay(encodeSay(say.text(), view).setChannel(name(say.channel())));
        }
        if (command instanceof ChatCommand.Whisper whisper) {
            return request.setSay(encodeSay(whisper.text(), view)
                    .setPlayer(name(whisper.name()))
                    .setUnquoted(whisper.unquoted()));
        }
        if (command instanceof ChatCommand.ManageGroup manage) {
            return request.setCircle(Wire.Circle.newBuilder()
                    .setKind(Wire.Circle.Kind.valueOf(manage.groupKind().name()))
                    .setVerb(Wire.Circle.Verb.valueOf(manage.verb().name()))
                    .setName(name(manage.name()))
                    .setPlayer(name(manage.player())));
        }
        if (command instanceof ChatCommand.Ignore ignore) {
            return request.setIgnore(
                    Wire.Ignore.newBuilder().setName(name(ignore.name())).setStop(!ignore.on()));
        }
        return command instanceof ChatCommand.ListItems
                ? request.setListItems(true)
                : request.setIgnore(Wire.Ignore.getDefaultInstance());
    }

    private static Wire.Say.Builder encodeSay(String typed, Optional<View> view) throws ClientException {
        String line = UntrustedText.clean(typed);
        String text = view.map(seen -> HERE.matcher(line)
                        .replaceAll(String.format(
                                Locale.ROOT,
                                "[place:%.1f,%.1f]",
                                seen.self().position().tileX(),
                                seen.self().position().tileY())))
                .orElse(line);
        throwIfPresent(ChatLineSyntax.problem(text));
        return Wire.Say.newBuilder()
                .setText(text)
                .setMap(view.map(seen -> seen.map().name()).orElse(""))
                .setMapTitle(view.map(View::map)
                        .filter(map -> !map.title().equals(map.name()))
                        .map(MapInfo::title)
                        .orElse(""));
    }

    private static String name(String typed) throws ClientException {
        throwIfPresent(ChatLineSyntax.addressProblem(typed));
        return UntrustedText.clean(typed);
    }

    private static void throwIfPresent(Optional<UserMessage> problem) throws ClientException {
        if (problem.isPresent()) {
            throw new ClientException(problem.get());
        }
    }
}
