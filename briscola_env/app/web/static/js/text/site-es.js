/** @type {typeof import("./site-en.js").default} */
export default {
  welcome: "Juega contra el ordenador, con pistas y un repaso de cada mano.",
  guide: {
    title: "Sobre esta mesa",
    text: [
      "Todo ocurre en tu navegador, que también guarda tus partidas. Tras una visita funciona sin conexión, y puedes añadirla a tu pantalla de inicio.",
      "Aquí el Experto juega sin su búsqueda, así que es algo menos fuerte. La búsqueda, las explicaciones del maestro y las partidas con amigos necesitan un servidor de Briscola.",
    ],
  },
  stalled: "El ordenador se prepara…",
  unsaved: "Este navegador no puede guardar la partida.",
  errors: {
    no_level: "No se ha podido descargar el jugador del ordenador. Comprueba la conexión o recarga la página.",
    newer: "Una versión más nueva guardó esta partida. Cierra las pestañas del juego y vuelve a abrirlo.",
  },
};
