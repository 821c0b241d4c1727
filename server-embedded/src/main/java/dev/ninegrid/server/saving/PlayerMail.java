package dev.ninegrid.server.saving;

import java.util.List;
import java.util.Optional;

/**
 * What a zone sends to a player who may be elsewhere: a message from the rules, or a change that the rules made after
 * the player had left.
 *
 * @param name the message's subject, or the item, attribute, timer or title that the change is about
 */
public record PlayerMail(MailKind kind, String name, String value) {
    /** The constants' names are stored in the database. */
    public enum MailKind {
        MESSAGE,
        GIVE,
        SET,
        ADD,
        START_TIMER,
        CANCEL_TIMER,
        FREEZE,
        SPEED,
        MOVE,
        NOTICE
    }

    public String encode() {
        return JsonTextList.join(kind, name, value);
    }

    /** Empty if the text is damaged. */
    public static Optional<PlayerMail> decode(String body) {
        try {
            List<String> fields = JsonTextList.split(body);
            return Optional.of(new PlayerMail(MailKind.valueOf(fields.get(0)), fields.get(1), fields.get(2)));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
