export default {
  title: "Guía",
  rules: {
    title: "Cómo se juega",
    steps: [
      ["El reparto.", "Cada uno recibe tres cartas. La siguiente se pone boca arriba bajo el mazo: es la pinta, y su palo es el triunfo."],
      ["La baza.", "Sale quien está a la derecha del que reparte, y se sigue hacia la derecha. Cada uno echa una carta, la que quiera."],
      ["El robo.", "Quien se lleva la baza roba primero y sale en la siguiente. La pinta es la última carta que se roba."],
      ["El recuento.", "Jugadas todas las cartas, cada bando cuenta las suyas. La baraja suma 120 puntos: con 61 se gana la mano."],
      ["La partida.", "Gana quien llega antes a una, dos o tres manos. Después de cada mano reparte el de la derecha."],
    ],
  },
  cards: {
    title: "Las cartas",
    text: "De mayor a menor, con sus puntos. Los ases y los treses son las briscas; las cartas que no valen nada son las blancas.",
  },
  tricks: {
    title: "Quién se lleva la baza",
    text: "El triunfo más alto; si no hay ninguno, la carta más alta del palo de salida. En estas bazas ha salido la carta de la izquierda.",
    captions: [
      "En un mismo palo gana la carta mayor: el tres mata al rey y se lleva 14 puntos.",
      "Una carta de otro palo, si no es triunfo, nunca gana: el cuatro se lleva el as y sus 11 puntos.",
      "Cualquier triunfo gana a los demás palos: hasta el dos mata un as.",
    ],
  },
  tips: {
    title: "Consejos",
    items: [
      ["Falla las briscas con triunfos bajos.", "Un dos de triunfo que se lleva 11 puntos ya ha hecho todo lo que podía."],
      ["No gastes triunfos altos en bazas sin puntos.", "Déjalas pasar: quien se la lleva tiene que salir, y tú juegas el último. Tampoco sirve de mucho arrastrar, porque nadie tiene que asistir."],
      ["Carga cuando la baza de tu compañero es segura.", "Si es difícil que alguien la mate después de ti, echa un as o un tres."],
      ["Lleva la cuenta de las cartas altas.", "Recuerda qué briscas y qué triunfos han salido. Entre dos, acabado el mazo, el rival tiene justo las cartas que no has visto: el final se puede contar exactamente."],
    ],
  },
  answers: {
    title: "Respuestas rápidas",
    items: [
      ["¿Qué quiere decir «briscola»?", "Es el nombre italiano de la brisca. Allí llaman así también al palo de triunfo y a cada una de sus cartas."],
      ["¿Hay que asistir al palo?", "No. Siempre puedes echar cualquier carta, también con el mazo acabado, y nunca hay obligación de montar ni de fallar."],
      ["¿Quién roba primero?", "Quien se ha llevado la baza, y después los demás por orden de juego."],
      ["¿Qué pasa con 60–60?", "La mano queda en empate y no cuenta para nadie. Se baraja de nuevo y reparte el siguiente."],
      ["¿Cómo se juega entre cuatro?", "Los compañeros se sientan enfrente y suman sus puntos, pero no se enseñan las cartas. Una mano tiene diez bazas. Si lo eliges para la partida, al acabarse el mazo se enseñan las tres últimas."],
      ["¿Puedo hacer señas a mi compañero?", "En muchas mesas los compañeros se dicen las cartas con guiños y muecas. Aquí no hay señas, ni para ti ni para el ordenador: solo hablan las cartas."],
      ["¿Se puede jugar con la baraja francesa?", "Sí: quita los ochos, los nueves, los dieces y los comodines. La jota es la sota, la reina el caballo y el rey sigue siendo el rey. Los diamantes son los oros, los corazones las copas, los tréboles los bastos y las picas las espadas."],
      ["¿Qué es cambiar la pinta?", "Una opción de la nueva partida. Antes de salir, mientras queden cartas boca abajo, puedes cambiar el dos de triunfo por la pinta, o el siete de triunfo por una pinta que valga puntos."],
      ["¿Cuándo es una partida «con ayuda»?", "Cuando pides una pista, deshaces una jugada o miras en tu turno qué cartas quedan. Se puede deshacer hasta que alguien roba: hazlo mientras la baza está en la mesa."],
      ["¿Es lo mismo que la brisca?", "Sí: es el mismo juego, con otra baraja y otras palabras. En Ajustes puedes elegir la española, la italiana o la francesa, y las reglas no cambian."],
    ],
  },
};
